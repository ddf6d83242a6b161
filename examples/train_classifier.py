"""Trains a small network to tell three spirals apart, with a fused loss and a fused, in-place Adam step."""

import numpy as np

import tdsl

CLASSES, HIDDEN, STEPS = 3, 32, 300

# Cross entropy that counts for less where the network is already sure. Its gradient is derived from this text.
tdsl.define(
    "focal_loss",
    """
    surprise[n] = logsumexp_c(logits[n,c]) - logits[n, label[n]]
    loss = mean_n((1 - exp(-surprise[n]))**2 * surprise[n])
    """,
)

adam = tdsl.compile("""
    def adam(w, g, m, v, t, rate=0.03, b1=0.9, b2=0.999, eps=1e-8):
        m1[i] = b1*m[i] + (1 - b1)*g[i]
        v1[i] = b2*v[i] + (1 - b2)*g[i]**2
        w1[i] = w[i] - rate * (m1[i] / (1 - b1**t)) / (sqrt(v1[i] / (1 - b2**t)) + eps)
        return w1, m1, v1
""")


def spirals(count, seed):
    random = np.random.default_rng(seed)
    labels, radius = random.integers(CLASSES, size=count), random.uniform(0.1, 1, count)
    angle = 2 * np.pi * labels / CLASSES + 4 * radius + random.normal(0, 0.15, count)
    return tdsl.tensor(np.stack([radius * np.cos(angle), radius * np.sin(angle)], 1), "float32"), tdsl.tensor(labels)


def predict(points, w1, b1, w2, b2):
    return (points @ w1 + b1).relu() @ w2 + b2


def train():
    """The accuracy on points that training has not seen."""
    tdsl.manual_seed(0)
    shapes = [(2, HIDDEN), (HIDDEN,), (HIDDEN, CLASSES), (CLASSES,)]
    weights = [(0.5 * tdsl.randn(shape)).requires_grad_() for shape in shapes]
    moments = [(tdsl.zeros(w.size), tdsl.zeros(w.size)) for w in weights]
    points, labels = spirals(300, seed=1)
    for step in range(1, STEPS + 1):
        loss = predict(points, *weights).focal_loss(labels)
        loss.backward()
        with tdsl.no_grad():
            for w, (m, v) in zip(weights, moments):
                flat = w.reshape(-1)  # a view, so that one compiled kernel serves every rank
                adam(flat, w.grad.reshape(-1), m, v, step, out=(flat, m, v))
                w.grad = None
        if step % 50 == 0:
            print(f"step {step}: loss {loss:.4f}")
    points, labels = spirals(300, seed=2)
    return (predict(points, *weights).argmax(1) == labels).mean().item()


if __name__ == "__main__":
    print(f"accuracy {train():.1%}")
