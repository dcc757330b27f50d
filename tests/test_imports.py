from graphlib import TopologicalSorter

import grimp


def test_no_file_is_in_an_import_circle():
    """The graph includes imports for types and imports inside functions."""
    graph = grimp.build_graph("sweeper", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # A circle raises, and is named.
    assert order.index("sweeper.mines.game") < order.index("sweeper.ui.main_window")
