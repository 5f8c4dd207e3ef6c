from dataclasses import replace

import pytest

from golfkit.languages.reader import read_languages
from golfkit.model.errors import UnavailableError
from golfkit.model.holes import Limits
from golfkit.runner.isolation.detect import detect
from golfkit.runner.jobs import Input, Job, SandboxMode
from golfkit.runner.sandbox.run import run_job
from golfkit.runner.toolchains.prepare import compile_job, prepare
from support import lacking


class Bench:
    """Runs programs straight through the runner, with no judging."""

    def __init__(self, containment):
        self.containment = containment
        self._toolchains = {}

    def toolchain(self, language, secrets=()):
        if (language, secrets) not in self._toolchains:
            try:
                found = prepare(read_languages()[language], self.containment, secrets)
            except UnavailableError:
                lacking(language)
            self._toolchains[language, secrets] = found
        return self._toolchains[language, secrets]

    def compile(self, source, language):
        toolchain = self.toolchain(language)
        return run_job(compile_job(toolchain, {toolchain.language.entry_file: source.encode()}))

    def run(
        self,
        source,
        language="python",
        inputs=None,
        warm=False,
        secrets=(),
        keeps_stderr=False,
        **limits,
    ):
        toolchain = self.toolchain(language, secrets)
        files = {
            toolchain.language.entry_file: source if type(source) is bytes else source.encode()
        }
        if toolchain.language.compile:
            files = self.compile(source, language).files
        inputs, executions = inputs or [Input()], []
        while rest := tuple(inputs[len(executions) :]):
            job = Job(toolchain, files, toolchain.language.run, Limits(**limits), rest, warm=warm)
            executions += run_job(replace(job, keeps_stderr=keeps_stderr)).executions
        return executions


@pytest.fixture(scope="session")
def bench_under():
    return Bench


@pytest.fixture(scope="session")
def bench():
    return Bench(detect(SandboxMode.AUTO))
