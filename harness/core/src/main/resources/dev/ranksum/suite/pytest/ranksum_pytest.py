"""Ranksum's plugin for pytest 6 and later. It lists the tests, or has pytest run one of them alone."""

import hashlib
import json
import os
import sys
import tempfile
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote, unquote

import pytest

# "list", or the key of a test. A pytest that a test starts is left alone.
REQUEST = os.environ.pop("RANKSUM_PYTEST", None)

# No cache of Python's may be written among the sources, also by what a test starts.
WRITES_CACHES = not sys.dont_write_bytecode
sys.dont_write_bytecode = True
os.environ["PYTHONDONTWRITEBYTECODE"] = "1"

# pytest takes the standard output later, and so may a conftest.py that silences some ranks.
OUTPUT = os.dup(1)

# An instrument that counts defines this: 1 starts its count, 0 stops it, and -1 stops it for long.
count = getattr(sys, "_ranksum_count", None)

# Ranksum and the plugin exchange files here.
FOLDER = Path(__file__).resolve().parent

FIRST_PATH = list(sys.path)

NO_TAGS = {"parametrize", "usefixtures", "filterwarnings"}


def say(line):
    with open(OUTPUT, "wb", closefd=False) as output:
        output.write(("\n" + line + "\n").encode(errors="backslashreplace"))


def path_of(node):
    return Path(str(node.path if hasattr(node, "path") else node.fspath))


def name_of(node):
    """Its id, without the project's own path, which a parameter may hold."""
    return node.nodeid.replace(os.getcwd() + os.sep, "") or "."


def function_of(node):
    """Its id without parameters."""
    name = name_of(node)
    parameters = "[%s]" % node.callspec.id if hasattr(node, "callspec") else ""
    return name[: -len(parameters.replace(os.getcwd() + os.sep, ""))] if parameters else name


def key_of(node, name):
    return quote(os.path.relpath(str(path_of(node)))) + ":" + quote(name)


def digest_of(node):
    return hashlib.sha256(key_of(node, name_of(node)).encode()).hexdigest()[:10]


def added_to_path():
    """What sys.path has gained. An empty word stands for all that it had at first."""
    return list(dict.fromkeys("" if one in FIRST_PATH else os.path.abspath(str(one)) for one in sys.path))


def restore_path(file):
    """Adds to sys.path what the listing had at the same point."""
    listed = (FOLDER / file).read_bytes().split(b"\n")[:-1]
    listed = [os.fsdecode(one) for one in listed] + [""]
    front = listed[: listed.index("")]
    back = [one for one in listed[len(front) :] if one]
    sys.path[:] = front + [one for one in sys.path if one not in front + back] + back


def reason_of(report):
    """The line of a report that tells why."""
    if isinstance(report.longrepr, tuple):
        return report.longrepr[2].replace("Skipped: ", "", 1).partition("\n")[0]
    crash = getattr(report.longrepr, "reprcrash", None)
    if crash is not None:
        return "%s:%d: %s" % (os.path.relpath(str(crash.path)), crash.lineno, crash.message.partition("\n")[0])
    lines = str(report.longrepr).strip().splitlines() or [""]
    return ([line[1:] for line in lines if line.startswith("E ")] or lines)[-1].strip()


def cache_installed_packages():
    """Some installers compile nothing, and each launch would then compile all of NumPy."""
    get_code = SourceFileLoader.get_code

    def get_and_cache(loader, name):
        sys.dont_write_bytecode = "site-packages" not in loader.path
        try:
            return get_code(loader, name)
        finally:
            sys.dont_write_bytecode = True

    SourceFileLoader.get_code = get_and_cache


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config):
    if REQUEST == "list" and WRITES_CACHES:
        cache_installed_packages()
    if REQUEST is not None:
        # pytest-cov would write among the sources, and find one test's coverage too low.
        early_config.known_args_namespace.cov_source = []
    yield


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_cmdline_main(config):
    if REQUEST is not None:
        # No workers of xdist, no seed from the clock, and no report among the sources.
        options = vars(config.option)
        options.update(numprocesses=0, dist="no", distload=False, tx=[], looponfail=False, xmlpath=None, htmlpath=None)
        if options.get("randomly_seed") in ("default", "last"):
            options["randomly_seed"] = 0
        config.pluginmanager.register(plugin_for(REQUEST))
        if count is not None:
            config.pluginmanager.register(Counting())
    yield


def plugin_for(request):
    if request == "list":
        return Listing()
    return Unlisted() if request == "unlisted" else OneTest(request)


def leave():
    """MPI_Finalize would wait for ranks that wait for this one. The launcher ends them."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(1)


class Listing:
    def __init__(self):
        self.order = {}
        self.unopened = []
        self.errors = []
        self.paths = {}

    def pytest_collectstart(self, collector):
        self.paths.setdefault(path_of(collector), added_to_path())

    def pytest_itemcollected(self, item):
        self.order.setdefault(id(item), len(self.order))

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector):
        report = (yield).get_result()
        if report.failed and not collector.config.option.continue_on_collection_errors:
            self.errors.append({"name": name_of(collector), "reason": reason_of(report)})
        elif not report.passed:
            self.unopened.append(collector)

    def pytest_collection_finish(self, session):
        # A plugin may have shuffled them.
        items = sorted(session.items, key=lambda item: self.order.get(id(item), 0))
        tests = [self.entry(item, []) for item in items]
        tests += [self.entry(node, [prefix_of(node)]) for node in self.unopened]
        words = list(session.config.invocation_params.args)
        arguments = words[words.index(__name__) + 1 :]
        listing = {"arguments": arguments, "tests": tests, "errors": self.errors, "installed": installed()}
        listing["path"] = added_to_path()
        descriptor, file = tempfile.mkstemp(dir=str(FOLDER / "listed"))
        with open(descriptor, "w") as output:
            output.write(json.dumps(listing) + "\n")
        os.rename(file, file + ".json")
        if self.errors:
            leave()

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session):
        # The listing itself tells of a suite without tests, and of a module that fails.
        if session.exitstatus in (pytest.ExitCode.NO_TESTS_COLLECTED, pytest.ExitCode.TESTS_FAILED):
            session.exitstatus = pytest.ExitCode.OK

    def entry(self, node, prefixes):
        return {
            "name": name_of(node),
            "key": key_of(node, name_of(node)),
            "function": function_of(node),
            "functionKey": key_of(node, function_of(node)),
            "digest": digest_of(node),
            "marks": sorted({mark.name for mark in node.iter_markers()} - NO_TAGS),
            "prefixes": prefixes,
            "path": self.paths.get(path_of(node), []),
        }


def prefix_of(collector):
    """What the names of the tests within a collector begin with."""
    name = name_of(collector)
    if path_of(collector).is_dir():
        return "" if name == "." else name + "/"
    return name[: -len("__init__.py")] if name.endswith("__init__.py") else name + "::"


def own_packages(root):
    """The names of the packages in the root or one folder beneath it, and of the modules in the usual folders."""
    packages = [file.parent for depth in ("*", "*/*") for file in root.glob(depth + "/__init__.py")]
    modules = [file for folder in (".", "src", "lib", "python") for file in (root / folder).glob("*.py")]
    names = {one.stem for one in packages + modules if one.parent == root or one.parent not in packages}
    return sorted(filter(str.isidentifier, names - {"tests", "test", "conftest"}))


def installed():
    """Where Python finds those of the project's packages that it does not take from the sources."""
    root = Path.cwd()
    found = []
    for name in own_packages(root):
        try:
            spec = find_spec(name)
        except (ImportError, ValueError):
            continue
        if spec is not None and spec.has_location:
            file = Path(spec.origin).resolve()
            place = file.parent if file.name == "__init__.py" else file
            is_a_source = root in place.parents and "site-packages" not in place.parts
            if not is_a_source and place.parent != Path(os.__file__).resolve().parent:
                found.append(str(place))
    return found


class Verdict:
    """Says how the tests of a launch ended on this rank."""

    def __init__(self):
        self.passed = False
        self.failure = None
        self.skip = None
        self.session = None
        self.stop = None

    def fail(self, reason):
        if self.failure is None:
            self.failure = reason
            # At once, since the other ranks may keep this one from ending.
            say("ranksum pytest error: " + on_rank() + reason)

    def pytest_runtest_logreport(self, report):
        self.note(report)

    def note(self, report):
        if report.failed:
            when = {"setup": "in its setup, ", "teardown": "in its teardown, "}.get(report.when, "")
            self.fail(when + reason_of(report))
        elif report.skipped and hasattr(report, "wasxfail"):
            self.skip = "XFAIL " + report.wasxfail.replace("reason: ", "", 1).partition("\n")[0]
        elif report.skipped:
            self.skip = "SKIPPED " + reason_of(report)
        elif report.passed and report.when == "call":
            self.passed = True

    def pytest_keyboard_interrupt(self, excinfo):
        self.stop = excinfo.exconly().partition("\n")[0]

    pytest_internalerror = pytest_keyboard_interrupt

    def may_run_nothing(self):
        return False

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session):
        self.session = session
        if self.failure is not None:
            return
        if self.passed:
            say("pytest says PASSED")
        elif self.skip is not None:
            say("pytest says " + self.skip)
        elif self.stop is not None or not self.may_run_nothing():
            self.fail(self.stop or "pytest did not run it. Does its id change between runs, or does an option deselect it?")
        if session.exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:
            session.exitstatus = pytest.ExitCode.OK

    @pytest.hookimpl(trylast=True)
    def pytest_unconfigure(self, config):
        if self.session is not None and self.session.exitstatus != 0:
            self.fail(
                "pytest ended with exit code %d, though it reported no failure. %s"
                % (self.session.exitstatus, self.stop or suspects(config))
            )
        if self.failure is not None:
            leave()


def suspects(config):
    """The hooks that may have set the exit code."""
    hooks = config.hook.pytest_sessionfinish.get_hookimpls()
    names = [os.path.basename(hook.plugin_name) for hook in hooks if not hook.function.__module__.startswith(("_pytest.", __name__))]
    return "See pytest_sessionfinish in " + ", ".join(sorted(set(names))) if names else "A fixture or a plugin has set it."


class Unlisted(Verdict):
    """Collects the whole suite on its ranks, and runs the tests that a listing in one process did not find."""

    def __init__(self):
        super().__init__()
        self.listed = set((FOLDER / "listed").read_text().split())
        self.collected = False

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, items):
        yield
        self.collected = bool(items)
        items[:] = [item for item in items if not any(self.has_a_case(node) for node in item.listchain())]

    def has_a_case(self, node):
        return digest_of(node) in self.listed

    def pytest_collectreport(self, report):
        if report.failed:
            self.note(report)

    def pytest_runtest_logreport(self, report):
        if report.failed:
            self.fail(report.nodeid + ": " + reason_of(report))
        self.note(report)

    def pytest_collection_finish(self, session):
        self.passed = not session.items and (self.collected or bool(self.listed))

    def may_run_nothing(self):
        return True


class OneTest(Verdict):
    """Collects one file with the suite's own arguments, so that the same settings and ids apply.

    The kind is "test", "module" for one that the listing could not look into, or "function" for tests that differ among the ranks.
    """

    def __init__(self, request):
        super().__init__()
        self.kind, path, self.name = map(unquote, request.split(":"))
        self.path = Path(os.path.abspath(path))

    def may_run_nothing(self):
        return self.kind == "function"

    def leads_to_it(self, path):
        path = Path(os.path.abspath(str(path)))
        path = path.parent if path.name == "__init__.py" else path
        return path == self.path or path in self.path.parents or self.folder() in path.parents

    def folder(self):
        return self.path.parent if self.path.name == "__init__.py" else self.path

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session):
        restore_path("collecting")
        files = [(argument, argument.partition("::")[0]) for argument in session.config.args]
        session.config.args = [
            argument for argument, file in files if not os.path.exists(file) or self.leads_to_it(file)
        ] or session.config.args

    # pytest 7 has renamed the parameter.
    if hasattr(pytest, "version_tuple"):

        @pytest.hookimpl(tryfirst=True)
        def pytest_ignore_collect(self, collection_path):
            return None if self.leads_to_it(collection_path) else True

    else:

        @pytest.hookimpl(tryfirst=True)
        def pytest_ignore_collect(self, path):
            return None if self.leads_to_it(path) else True

    def pytest_collectstart(self, collector):
        if path_of(collector) == self.path:
            restore_path("collecting")

    def is_wanted(self, item):
        named = function_of if self.kind == "function" else name_of
        return any(named(node) == self.name and path_of(node) == self.path for node in item.listchain())

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, items):
        yield
        items[:] = filter(self.is_wanted, items)
        restore_path("running")

    def pytest_collectreport(self, report):
        skips_it = report.skipped and self.name.startswith(report.nodeid)
        if report.failed or (skips_it and self.kind == "module"):
            self.note(report)
        elif skips_it and self.kind == "test":
            self.fail("the listing found it, but its file is skipped when it is collected alone: " + reason_of(report))


def on_rank():
    mpi = sys.modules.get("mpi4py.MPI")
    if mpi is not None and mpi.Is_initialized() and not mpi.Is_finalized() and mpi.COMM_WORLD.size > 1:
        return "on rank %d, " % mpi.COMM_WORLD.rank
    return ""


class Counting:
    """Has the instruments count the test and its fixtures."""

    @pytest.hookimpl(trylast=True)
    def pytest_configure(self, config):
        # Valgrind is slow, and Ranksum has a time limit of its own.
        if "RANKSUM_WORK_CACHE" in os.environ:
            config.pluginmanager.set_blocked("timeout")

    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_fixture_setup(self, fixturedef):
        # Of pytest's own fixtures, only these run the project's code: setup_method, setUpClass and the like.
        module = getattr(fixturedef.func, "__module__", None) or ""
        before = count(int(not module.startswith("_pytest.") or module in ("_pytest.python", "_pytest.unittest")))
        yield
        count(before)

    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_runtest_call(self):
        count(1)
        yield
        count(0)

    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_runtest_teardown(self):
        count(1)
        yield
        count(0)
