"""Calls that would take from many seconds to years, one for each way in which a kernel can be long."""

import os
import signal
import threading
import time

import numpy as np

import tdsl
from tests.helpers import interpreting
from tests.helpers.precompiling import precompile


def same(value, *shape):
    return np.broadcast_to(value, shape)


ONE, SLOW = np.float32(1.5), "lgamma(lgamma(lgamma({}) + 2) + 2)"
HEAVY = " + ".join(f"lgamma(x[t] + {k})" for k in range(8))

# No memory is touched but what is written before the interrupt.
CALLS = {
    "elementwise": (f"y[t] = int8({HEAVY})", {"x": same(ONE, 10**9)}),
    "recurrence": (f"h[t] = {SLOW.format('pad(h[t-1], 1) + x[t]')}", {"x": same(ONE, 2 * 10**8)}),
    "table": (f"d[i,j] = {SLOW.format('pad(d[i-1,j]) + pad(d[i,j-1]) + x[i,j]')}", {"x": same(ONE, 16_000, 16_000)}),
    "float scatter": ("y[at[n] < 4] += x[n]", {"at": same(1, 10**12), "x": same(ONE, 10**12)}),
    "histogram": ("y[(at[n] + n) % 3 < 4] += 1", {"at": same(1, 10**12)}),
    "index-only sum": ("y = sum_{k<n} sin(k)", {"n": 10**12}),
    "index-only search": ("y[i] = argmax_{k<n}(sin(x[i] * k))", {"n": 2**58, "x": np.ones(3)}),
    "float32 sum": ("y[i] = sum_k x[i,k]", {"x": same(ONE, 2, 10**12)}),
    "one data-bounded loop": ("y = sum_{k<n[0]} sin(k)", {"n": np.array([2**62])}),
    "widest bounds": ("y = sum_{n[0]<=k<n[1]} sin(float32(k))", {"n": np.array([-(2**63), 2**63 - 1])}),
    "many data-bounded loops": ("y[i] = sum_{k<n[i]} sin(k + i)", {"n": same(10_000, 10**7)}),
    "matrix product": ("y[i,j] = sum_k a[i,k] * a[j,k]", {"a": same(ONE, 16_000, 16_000)}),
    "short loops": ("y = sum_{a<9,b<9,c<9,d<9,e<9,f<9,g<9,h<9,i<9,j<9,k<9} sin(a+b+c+d+e+f+g+h+i+j+k+x)", {"x": 1.0}),
    "tiny loops": (
        f"y = max_{{{','.join(f'k{n}<4' for n in range(20))}}}(sin(x+{'+'.join(f'k{n}' for n in range(20))}))",
        {"x": 1.0},
    ),
    "many steps": ("u[i] = x[i]\nfor t < n:\n    u[i] := u[wrap(i+1)] + 1", {"x": np.ones(50_000), "n": 10**12}),
    "overlapped steps": ("u[i] = x[i]\nfor t < n:\n    u[i+1] := u[i] - u[i+2]", {"x": np.ones(10**6), "n": 10**12}),
    "scalar steps": ("s = 1.0\nfor t < n:\n    s := s*x + 1", {"x": 0.5, "n": 10**17}),
    "short inner loops": ("s = 1.0\nfor t < n:\n    for k < 3:\n        s := s*x + k", {"x": 0.5, "n": 10**17}),
    "points that never stop": (
        "y[i] = x[i]\nfor k < n while y[i] > 0:\n    y[i] += 1",
        {"x": np.ones(99), "n": 10**17},
    ),
    "empty steps": (
        "u[i] = x[i]\nfor t < n:\n    for s < -n:\n        u[i] := u[wrap(i+1)] + 1",
        {"x": np.ones(50_000), "n": 10**17},
    ),
}


def seconds_to_stop(kernel, inputs):
    """CPU time from Ctrl-C to KeyboardInterrupt, which a busy machine does not stretch. None if the call ended."""
    sent = []

    def interrupt():
        sent.append(time.process_time())
        os.kill(os.getpid(), signal.SIGINT)

    def when_running():
        began = time.process_time()
        while time.process_time() < began + 0.15:
            time.sleep(0.01)
        interrupt()

    try:
        threading.Thread(target=when_running).start()
        kernel(**inputs)
    except KeyboardInterrupt:
        return time.process_time() - sent[0]


def main(interprets):
    """Prints a line for each call, and is killed by a call that goes on."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    interpreting.by_default(interprets)
    kernels = {name: (tdsl.compile(text, backend="cython"), inputs) for name, (text, inputs) in CALLS.items()}
    double, x = tdsl.compile("y[i] = 2 * x[i]", backend="cython"), np.arange(10**6)
    precompile([*kernels.values(), (double, (x,))])
    for name, (kernel, inputs) in kernels.items():
        kernel.source(**inputs)  # so that the interrupt finds the call running
        signal.setitimer(signal.ITIMER_PROF, 5)
        seconds = seconds_to_stop(kernel, inputs)
        print(name, seconds, (double(x) == 2 * x).all(), sep=":", flush=True)
