"""For each protection, an edit that removes it and the test that must then fail."""

from typing import NamedTuple


class Removal(NamedTuple):
    file: str
    old: str
    new: str
    test: str


REMOVALS = {
    "one build for many processes": Removal(
        "tdsl/support/lockfile.py",
        "fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)",
        "pass",
        "tests/backends/test_cache.py::test_eight_processes_build_an_entry_once",
    ),
    "the checksum": Removal(
        "tdsl/backends/cache.py",
        "if (entry / _CHECKSUM).read_bytes() !=",
        "if False and b'' !=",
        "tests/backends/test_cache.py::test_a_damaged_entry_is_rebuilt",
    ),
    "the key in the checksum": Removal(
        "tdsl/backends/cache.py",
        "key.encode() + product",
        "product",
        "tests/backends/test_cache.py::test_a_damaged_entry_is_rebuilt",
    ),
    "a new folder for each build": Removal(
        "tdsl/backends/cache.py",
        'tempfile.mkdtemp(prefix=f"{entry.name}.building-", dir=entry.parent)',
        'os.mkdir(name := f"{entry}.building-0") or name',
        "tests/backends/test_cache.py::test_a_killed_builder_leaves_nothing_in_the_way",
    ),
    "sweeping up after a killed builder": Removal(
        "tdsl/backends/cache.py",
        "if abandoned:",
        "if False:",
        "tests/backends/test_cache.py::test_a_killed_builder_leaves_nothing_in_the_way",
    ),
    "the program in the key": Removal(
        "tdsl/backends/cpu/building/toolchain.py",
        "[source, headers",
        "[headers",
        "tests/backends/cpu/runtime/test_toolchain.py::test_threads_compile_at_once_and_each_module_once",
    ),
    "the headers in the key": Removal(
        "tdsl/backends/cpu/building/toolchain.py",
        "headers, target",
        "target",
        "tests/backends/cpu/runtime/test_toolchain.py::test_a_changed_header_misses",
    ),
    "the CPU in the key": Removal(
        "tdsl/backends/cpu/building/toolchain.py",
        ", target.identity]",
        "]",
        "tests/backends/cpu/runtime/test_toolchain.py::test_a_changed_toolchain_misses",
    ),
    "the flags in the key": Removal(
        "tdsl/backends/cpu/building/extension.py",
        "*facts, *_all_flags(flags),",
        "*facts,",
        "tests/backends/cpu/runtime/test_toolchain.py::test_a_changed_toolchain_misses",
    ),
    "the compiler in the key": Removal(
        "tdsl/backends/cpu/building/extension.py",
        "cache.key(identity, compiler.find().identity)",
        "identity",
        "tests/backends/cpu/runtime/test_toolchain.py::test_an_upgraded_compiler_misses_but_where_nothing_could_be_built_any_compilers_entry_hits",
    ),
    "Cython in the key": Removal(
        "tdsl/backends/cpu/building/extension.py",
        "recipe.cython_version(), ",
        "",
        "tests/backends/cpu/runtime/test_toolchain.py::test_a_changed_toolchain_misses",
    ),
    "tdsl in the key": Removal(
        "tdsl/backends/cpu/building/extension.py",
        "= VERSION, ",
        "= ",
        "tests/backends/cpu/runtime/test_toolchain.py::test_a_changed_toolchain_misses",
    ),
    "the ABI in the key": Removal(
        "tdsl/backends/cpu/building/extension.py",
        ", *python",
        "",
        "tests/backends/cpu/runtime/test_toolchain.py::test_a_changed_toolchain_misses",
    ),
    "redefining an op": Removal(
        "tdsl/methods.py",
        "    setattr(Tensor, name, method)\n    return kernel",
        "    setattr(Tensor, name, getattr(Tensor, name, None) or method)\n    return kernel",
        "tests/reliability/test_process.py::test_redefining_an_op_takes_effect_at_once",
    ),
    "building without a home": Removal(
        "tdsl/backends/cache.py",
        "if not _prepare(folder, makes_folder):",
        "if False:",
        "tests/backends/test_cache.py::test_without_a_usable_home_nothing_is_kept_or_left_behind",
    ),
    "reading a read-only cache": Removal(
        "tdsl/backends/cache.py",
        "with suppress(OSError):\n        os.utime",
        "if True:\n        os.utime",
        "tests/reliability/test_machines.py::test_an_unprivileged_user_needs_no_home_and_can_use_a_read_only_cache",
    ),
    "the error for a full disk": Removal(
        "tdsl/backends/cache.py",
        "    except OSError as error:\n        raise CompileError(",
        "    except () as error:\n        raise CompileError(",
        "tests/backends/test_cache.py::test_a_full_disk_gives_a_clear_error",
    ),
    "distrust of a shared folder": Removal(
        "tdsl/support/ownership.py",
        "if status.st_mode & (",
        "if 0 & (",
        "tests/backends/test_cache.py::test_a_folder_that_others_may_write_to_is_not_loaded_from",
    ),
    "the cache's limit": Removal(
        "tdsl/backends/cache.py",
        "    _trim(entry.parent, settings.current().cache_limit)\n",
        "",
        "tests/backends/test_cache.py::test_the_least_recently_used_entries_go_to_keep_the_limit",
    ),
    "sparing a running build": Removal(
        "tdsl/backends/cache.py",
        "if abandoned:",
        "if True:",
        "tests/backends/test_cache.py::test_clearing_spares_a_running_build_and_other_files",
    ),
    "awkward paths": Removal(
        "tdsl/backends/cpu/building/compiler.py",
        "        command,\n",
        "        ' '.join([*command, f'-I{folder}']), shell=True,\n",
        "tests/backends/cpu/runtime/test_toolchain.py::test_a_damaged_module_is_rebuilt_in_a_folder_with_an_awkward_name",
    ),
    "answering without a core": Removal(
        "tdsl/backends/registry.py",
        "if name != AUTO or device.kind != BACKENDS[REFERENCE].device_kind:",
        "if True:",
        "tests/reliability/test_machines.py::test_without_posix_the_default_warns_once_and_a_named_back_end_raises",
    ),
    "warning only once": Removal(
        "tdsl/backends/fallback.py",
        "if cause not in _reported:",
        "if True:",
        "tests/reliability/test_machines.py::test_with_no_toolchain_the_default_warns_once_and_a_named_back_end_raises",
    ),
    "raising for a named back end": Removal(
        "tdsl/call/binder.py",
        "bound.binding_for(in_place), self._backend != registry.AUTO",
        "bound.binding_for(in_place), False",
        "tests/reliability/test_machines.py::test_with_no_toolchain_the_default_warns_once_and_a_named_back_end_raises",
    ),
    "the checksum of an alias": Removal(
        "tdsl/backends/cache.py",
        " and checksum == _alias_checksum(alias, key, note)",
        "",
        "tests/backends/test_cache.py::test_a_damaged_alias_leads_nowhere",
    ),
    "ending the compilers with the worker": Removal(
        "tdsl/backends/cpu/building/serving.py",
        "os.killpg(0, signal.SIGKILL)",
        "os._exit(0)",
        "tests/reliability/test_worker.py::test_it_ends_with_its_compilers_and_leaves_nothing_behind[killed]",
    ),
    "leaving a removed folder removed": Removal(
        "tdsl/backends/cpu/building/extension.py",
        ", makes_folder=False",
        "",
        "tests/reliability/test_worker.py::test_a_build_outlasts_its_cache_folder_and_does_not_make_it_again",
    ),
    "looking for Python.h": Removal(
        "tdsl/backends/cpu/building/compiler.py",
        'if not (folders[0] / "Python.h").is_file():',
        "if False:",
        "tests/backends/cpu/runtime/test_toolchain.py::test_missing_headers_say_what_to_install",
    ),
    "dropping -Ofast from the compiler": Removal(
        "tdsl/backends/cpu/building/compiler.py",
        " if word not in recipe.UNSAFE_FLAGS",
        "",
        "tests/backends/cpu/runtime/test_toolchain.py::test_fast_math_in_the_environment_changes_nothing",
    ),
    "dropping -Ofast when installing": Removal(
        "setup.py",
        " if word not in recipe.UNSAFE_FLAGS",
        "",
        "tests/test_packaging.py::test_an_sdist_installs_with_its_data_and_its_core_despite_fast_math",
    ),
    "clang's shuffles": Removal(
        "kernels/cpu/simd_lanes.h",
        "#ifdef __clang__\n#define TD_SHUFFLE",
        "#if 0\n#define TD_SHUFFLE",
        "tests/reliability/test_other_builds.py::test_the_language_cases_pass[clang]",
    ),
    "NEON's instructions": Removal(
        "kernels/cpu/simd_float.h",
        '"fsqrt"',
        '"fabs"',
        "tests/backends/cpu/simd/test_functions.py::test_functions_keep_their_ulp_bound[neon-rsqrt-f32]",
    ),
    "new threads after a fork": Removal(
        "kernels/runtime/pool.h",
        "pthread_atfork(NULL, NULL, td_forget_workers);",
        "",
        "tests/backends/cpu/runtime/test_process.py::test_a_child_forked_amid_threaded_work_has_threads_of_its_own",
    ),
    "locks that survive a fork": Removal(
        "tdsl/support/forking.py",
        "    _locks.append(made)\n",
        "",
        "tests/reliability/test_forks.py::test_a_child_forked_amid_a_first_call_runs_kernels[translating]",
    ),
    "forking between imports": Removal(
        "tdsl/support/forking.py",
        "return True",
        "return False",
        "tests/reliability/test_forks.py::test_a_child_forked_amid_a_lazy_import_runs_kernels",
    ),
    "a large stack for compiling": Removal(
        "tdsl/support/stacks.py",
        "if is_large else",
        "if True else",
        "tests/support/test_stacks.py::test_a_long_sum_compiles_on_a_small_stack",
    ),
    "a large stack for a large kernel": Removal(
        "kernels/runtime/launch.pxi",
        "if td_stack_has_room(self.code.stack_bytes + job.interprets * INTERPRETER_STACK_BYTES):",
        "if True:",
        "tests/support/test_stacks.py::test_a_task_with_a_large_frame_runs_from_a_small_stack",
    ),
    "starting threads late": Removal(
        "kernels/runtime/pool.h",
        "td_forget_workers); }",
        "td_forget_workers); td_hire(1); }",
        "tests/backends/cpu/runtime/test_process.py::test_threads_start_only_when_a_call_needs_them",
    ),
    "one translation at a time": Removal(
        "tdsl/backends/cpu/building/job.py",
        "with _translating, collector",
        "with collector",
        "tests/backends/cpu/runtime/test_toolchain.py::test_cython_translates_for_one_thread_at_a_time",
    ),
    "the bounds check": Removal(
        "tdsl/codegen/evaluate.py",
        "self.code.add(Fail(self.frame.site(expr.fault), wrong))",
        "pass",
        "tests/reliability/test_process.py::test_a_bad_gather_deep_in_a_threaded_kernel_names_its_value_and_the_next_call_works",
    ),
    "looking for Ctrl-C in the pool": Removal(
        "kernels/runtime/pool.h",
        "if (!call->interrupted) return;",
        "return;",
        "tests/backends/cpu/runtime/test_process.py::test_ctrl_c_stops_a_kernel_that_would_not_end_and_the_next_call_works",
    ),
    "looking for Ctrl-C in loops": Removal(
        "tdsl/backends/cpu/emit/cython.py",
        "if work.should_stop(work):",
        "if False:",
        "tests/reliability/test_process.py::test_ctrl_c_stops_every_kind_of_long_kernel_and_the_next_call_works",
    ),
    "dropping old results": Removal(
        "kernels/runtime/shortcuts.pxi",
        "        if not self.launch.attempt(",
        "        self.types.append(results)\n        if not self.launch.attempt(",
        "tests/reliability/test_process.py::test_a_million_calls_of_a_kernel_leak_neither_memory_nor_file_handles",
    ),
    "a temporary for an overlapping out=": Removal(
        "tdsl/call/binder.py",
        "if out is not value and not np.may_share_memory(out, value):",
        "if True:",
        "tests/call/test_out.py::test_a_buffer_may_overlap_an_input",
    ),
    "refusing a read-only out=": Removal(
        "tdsl/call/buffers.py",
        "if not flags.writeable:",
        "if False:",
        "tests/call/test_out.py::test_a_refused_buffer_is_untouched",
    ),
    "refusing a self-overlapping out=": Removal(
        "tdsl/call/buffers.py",
        "if not flags.forc and",
        "if False and",
        "tests/call/test_out.py::test_a_refused_buffer_is_untouched",
    ),
    "64-bit counts": Removal(
        "tdsl/lower/narrow.py",
        "if self._ranges.fits(expr, DType.int32) else None",
        "",
        "tests/reliability/test_memory.py::test_an_array_of_more_than_2_to_the_31_elements_is_read",
    ),
    "refusing an overflow": Removal(
        "tdsl/ir/binding.py",
        "known is self._exact)",
        "False)",
        "tests/reliability/test_memory.py::test_what_overflows_is_refused",
    ),
    "refusing a result too large": Removal(
        "tdsl/backends/memory.py",
        "if reason := shortage(size):",
        "if False:",
        "tests/call/test_kernel.py::test_a_result_larger_than_memory_is_refused",
    ),
    "the limit on length": Removal(
        "tdsl/lang/syntax/parse.py",
        "if len(text) > MOST_CHARACTERS:",
        "if False:",
        "tests/reliability/test_text.py::test_a_text_may_reach_its_limit_but_not_pass_it",
    ),
    "the limit on brackets": Removal(
        "tdsl/lang/syntax/tokens.py",
        "if len(opened) > MOST_NESTING:",
        "if False:",
        "tests/reliability/test_text.py::test_a_text_may_reach_its_limit_but_not_pass_it",
    ),
    "the limit on inlining": Removal(
        "tdsl/ir/limits.py",
        "MOST_OPERATIONS = 50_000",
        "MOST_OPERATIONS = 10**30",
        "tests/reliability/test_text.py::test_what_is_too_large_is_refused_in_seconds_and_within_4_gb",
    ),
    "remembering facts": Removal(
        "tdsl/ir/analysis/facts.py",
        "if key not in known:",
        "if True:",
        "tests/reliability/test_text.py::test_work_grows_as_the_program_does",
    ),
    "escaping comments": Removal(
        "tdsl/backends/cpu/emit/cython.py",
        "character if character.isprintable() else ascii(character)[1:-1]",
        "character",
        "tests/reliability/test_text.py::test_no_name_comment_or_docstring_becomes_code",
    ),
    "naming a damaged file": Removal(
        "tdsl/cli/formats/base.py",
        "except Exception as error:",
        "except () as error:",
        "tests/cli/test_values.py::test_a_damaged_or_mislabelled_file_is_named",
    ),
    "refusing pickles": Removal(
        "tdsl/cli/formats/npz.py",
        "allow_pickle=False",
        "allow_pickle=True",
        "tests/cli/test_values.py::test_pickles_are_never_loaded",
    ),
    "writing beside the old file": Removal(
        "tdsl/cli/drafts.py",
        'path.open("x+b")',
        'place.open("w+b")',
        "tests/cli/test_outputs.py::test_a_failed_write_leaves_every_old_file_whole",
    ),
    "the caller's rounding mode": Removal(
        "kernels/runtime/pool.h",
        "fesetenv(&seat->call->float_mode);",
        "",
        "tests/backends/cpu/runtime/test_launch.py::test_workers_take_on_the_callers_rounding_mode",
    ),
    "adding floats in order": Removal(
        "tdsl/lower/nests.py",
        "return Nest(ranges, body, apart, tuple(i for i in indices if i not in apart), update)",
        "return Nest(ranges, body, indices, (), update)",
        "tests/backends/cpu/test_numerics.py::test_it_is_accurate_and_has_the_same_bits_on_any_number_of_threads[scatter]",
    ),
}
