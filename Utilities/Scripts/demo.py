# SPDX-License-Identifier: BSD-3-Clause
"""The pvpython half of Utilities/demo: fits a record, and writes graphs, tables and pictures."""
import argparse
import shlex
import sys
from pathlib import Path
from typing import Any

from paraview import servermanager, simple
from vtkmodules.util.misc import calldata_type
from vtkmodules.vtkCommonCore import VTK_STRING

import client_page
import scenes

RESULTS = ["global_graph.vtp", "local_graph.vtp", "global_edges.csv", "local_edges.csv",
           "site_results.csv", "local_edges.geojson", "map.gpkg", "graph.png", "response.png",
           "view.pvsm"]
PAGE = "report.html"


def parse(words: list[str]) -> tuple[list[Path], dict[str, str], Path]:
    parser = argparse.ArgumentParser(
        prog="Utilities/demo",
        usage="%(prog)s [SERIES [SITES]] [--output DIR] [Property=value ...]")
    parser.add_argument("words", nargs="*")
    parser.add_argument("--output", type=Path, default=Path("results"))
    arguments = parser.parse_intermixed_args(words)
    files, settings = [], {}
    for word in arguments.words:
        name, equals, value = word.partition("=")
        if Path(word).is_file():
            files.append(Path(word).resolve())
        elif equals and name.isidentifier():
            settings[name.lower()] = value
        else:
            parser.error(f"there is no file {word}")
    if len(files) > 2:
        parser.error("give one file of series and at most one of sites")
    return files, settings, arguments.output.resolve()


def protect(inputs: list[Path], output: Path) -> None:
    for result in (output / name for name in [*RESULTS, PAGE]):
        if result.exists() and any(path.exists() and result.samefile(path) for path in inputs):
            sys.exit(f"The result {result} would overwrite an input. Choose another --output.")


def names_of(proxy: Any) -> list[str]:
    return [name for name in proxy.ListProperties()
            if name not in ("Input", "Graph", "Scenario")  # The page shows both scenarios.
            and not proxy.GetProperty(name).SMProperty.GetInformationOnly()]


def assign(proxy: Any, name: str, text: str) -> None:
    """Sets a property from text, in which commas separate the items of a list."""
    target = proxy.GetProperty(name)
    value: Any = text
    try:
        if isinstance(target, servermanager.EnumerationProperty):
            choices = {choice.lower(): choice for choice in target.Available}
            if text.lower() not in choices:
                raise ValueError("it must be one of " + ", ".join(target.Available))
            value = choices[text.lower()]
        elif not target.SMProperty.IsA("vtkSMStringVectorProperty"):
            kind = int if target.SMProperty.IsA("vtkSMIntVectorProperty") else float
            value = [kind({"true": 1, "false": 0}.get(item.lower(), item))
                     for item in text.split(",")]
        elif target.SMProperty.GetRepeatable():
            value = text.split(",")
        elif isinstance(target, servermanager.FileNameProperty):
            value = str(Path(text).resolve())
        setattr(proxy, name, value)
    except (ValueError, RuntimeError) as error:
        sys.exit(f"Cannot set {name} to {text}: {error}.")


def configure(proxy: Any, settings: dict[str, str]) -> Any:
    """Applies the settings that the proxy has."""
    for name in names_of(proxy):
        if name.lower() in settings:
            assign(proxy, name, settings[name.lower()])
    return proxy


def prepare(proxy: Any, settings: dict[str, str]) -> Any:
    return run(configure(proxy, settings))


def refuse_unknown(settings: dict[str, str], proxies: list[Any]) -> None:
    known = sorted({name for proxy in proxies for name in names_of(proxy)})
    for name in settings.keys() - map(str.lower, known):
        sys.exit(f"There is no property '{name}'. These exist: {', '.join(known)}.")


def listen(proxy: Any, *events: str) -> list[list[str]]:
    """Runs the proxy, and returns its messages of each kind in place of printing them."""
    said: dict[str, list[str]] = {event: [] for event in events}

    @calldata_type(VTK_STRING)
    def note(_caller: Any, event: str, text: str) -> None:
        said[event].append(text.strip().split("): ", 1)[-1])

    observers = [proxy.GetClientSideObject().AddObserver(event, note) for event in events]
    proxy.UpdatePipeline()
    for observer in observers:
        proxy.GetClientSideObject().RemoveObserver(observer)
    return list(said.values())


def run(proxy: Any) -> Any:
    """Ends the program with the proxy's first error, where ParaView would carry on."""
    if failures := listen(proxy, "ErrorEvent")[0]:
        sys.exit(failures[0])
    return proxy


def open_source(files: list[Path]) -> Any:
    if not files:
        return simple.TracerSimulator(registrationName="Simulated aquifer")
    reader = simple.StationSeriesReader(registrationName=files[0].name, FileName=str(files[0]))
    if files[1:]:
        reader.SitesFile = str(files[1])
    return reader


def write_tables(graph: Any, response: Any, output: Path) -> None:
    for port, scale in enumerate(["global", "local"]):
        source = simple.OutputPort(graph, port)
        save(simple.GraphPolyDataWriter, output / f"{scale}_graph.vtp", source)
        save(simple.CSVGraphWriter, output / f"{scale}_edges.csv", source)
    write_sites(graph, response, output)
    (output / "local_edges.geojson").unlink(missing_ok=True)  # It may be that of another record.
    if scenes.is_geographic(graph):
        save(simple.GeoJSONGraphWriter, output / "local_edges.geojson", simple.OutputPort(graph, 1))


def write_sites(graph: Any, response: Any, output: Path) -> None:
    """The local graph's arrays, and those of the response that do not vary in time."""
    fixed = set(response.PointData.keys()) - {"Response", "Lower", "Upper"}
    fixed -= set(simple.OutputPort(graph, 1).PointData.keys())
    spill = simple.PassArrays(Input=response, PointDataArrays=sorted(fixed), FieldDataArrays=[])
    both = simple.AppendAttributes(Input=[simple.OutputPort(graph, 1), spill])
    save(simple.CSVGraphWriter, output / "site_results.csv", both, Rows="Sites")
    save(simple.GeoPackageWriter, output / "map.gpkg", both)
    simple.Delete(both)
    simple.Delete(spill)


def save(make_writer: Any, path: Path, source: Any, **properties: str) -> None:
    writer = make_writer(Input=source, FileName=str(path), **properties)
    run(writer)
    simple.Delete(writer)


def report(graph: Any, output: Path) -> None:
    table = servermanager.Fetch(graph, idx=3)
    for row in range(table.GetNumberOfRows()):
        print(f"  {table.GetValue(row, 0).ToString()}: {table.GetValue(row, 1).ToString()}")
    coarse, fine = (simple.OutputPort(graph, port).GetDataInformation() for port in (0, 1))
    print(f"{fine.GetNumberOfCells()} edges join {fine.GetNumberOfPoints()} sites, and "
          f"{coarse.GetNumberOfCells()} join {coarse.GetNumberOfPoints()} components.")
    print(f"The results are in {output}: start with {PAGE}. To explore them:")
    environment = Path(__file__).parents[2] / "build" / "environment.sh"
    print(" ", shlex.join(["source", str(environment)]))
    print(" ", shlex.join(["paraview", str(output / "view.pvsm")]))


def main(words: list[str]) -> None:
    files, settings, output = parse(words)
    protect(files + [Path(value) for value in settings.values()], output)
    source = prepare(open_source(files), settings)
    filters = servermanager.filters
    refuse_unknown(settings, [source, filters.MultiscaleGraph(), filters.GraphImpulseResponse(),
                              filters.GraphForecast()])
    graph = prepare(simple.MultiscaleGraph(registrationName="Graphs", Input=source), settings)
    response = prepare(simple.GraphImpulseResponse(
        registrationName="Response", Input=simple.OutputPort(graph, 1)), settings)

    output.mkdir(parents=True, exist_ok=True)
    write_tables(graph, response, output)
    site_map = scenes.Map(graph, None if files else simple.OutputPort(source, 1))
    scenes.save(scenes.graphs(site_map), output / "graph.png")
    scenes.save(scenes.response(site_map, response), output / "response.png")
    simple.GetAnimationScene().UpdateAnimationUsingDataTimeSteps()
    simple.SaveState(str(output / "view.pvsm"))
    client_page.write(
        output / PAGE, files[0].name if files else "A simulated aquifer", source, graph,
        lambda proxy: listen(configure(proxy, settings), "ErrorEvent", "WarningEvent"))
    report(graph, output)


if __name__ == "__main__":
    main(sys.argv[1:])
