from every_language.proofs import read_proofs


def pytest_addoption(parser):
    group = parser.getgroup("languages")
    group.addoption("--only", metavar="NAME,...", help="prove only these languages")
    group.addoption("--light", action="store_true", help="prove only the small and quick ones")


def chosen_names(config):
    proofs = read_proofs()
    if only := config.getoption("only"):
        return only.split(",")
    return [name for name, proof in proofs.items() if proof.light or not config.getoption("light")]


def pytest_generate_tests(metafunc):
    metafunc.parametrize("name", chosen_names(metafunc.config))
