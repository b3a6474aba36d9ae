# SPDX-License-Identifier: BSD-3-Clause
"""One, two and three MPI ranks give the same results. Takes the command that starts pvbatch."""
import json
import subprocess
import sys
import unittest
from pathlib import Path

import numpy as np
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonCore import vtkPoints, vtkStringArray
from vtkmodules.vtkCommonDataModel import vtkPolyData
from vtkmodules.vtkIOXML import vtkXMLPolyDataWriter

import harness
import wells

MPIEXEC, COUNT_FLAG, PVBATCH = sys.argv[1:4]

PARTS = """<VTKFile type="PPolyData" version="0.1"><PPolyData GhostLevel="0">
<PPointData><PDataArray type="String" Name="Site"/><PDataArray type="Float64" Name="Value"/>
</PPointData><PPoints><PDataArray type="Float32" NumberOfComponents="3"/></PPoints>
<Piece Source="{step}_0.vtp"/><Piece Source="{step}_1.vtp"/><Piece Source="{step}_2.vtp"/>
</PPolyData></VTKFile>"""


def write_parts():
    """The first 400 steps of the wells whole, and in three parts.

    Two of those share a site, and two sites move from the last to the first.
    """
    rows = wells.rows(wells.FOLDER / "series.csv")[:400]
    wells.write("whole.csv", rows)
    writer = vtkXMLPolyDataWriter()
    for step, row in enumerate(rows):
        moved = 2 if step >= 300 else 0
        parts = (wells.SITES[:5] + wells.SITES[9:9 + moved], wells.SITES[4:9],
                 wells.SITES[9 + moved:])
        for part, sites in enumerate(parts):
            data, points, names = vtkPolyData(), vtkPoints(), vtkStringArray()
            names.SetName("Site")
            for site in sites:
                points.InsertNextPoint(float(site["x"]), float(site["y"]), 0)
                names.InsertNextValue(site["site"])
            values = numpy_to_vtk([float(row[site["site"]]) for site in sites], deep=True)
            values.SetName("Value")
            data.SetPoints(points)
            data.GetPointData().AddArray(names)
            data.GetPointData().SetScalars(values)
            writer.SetInputData(data)
            writer.SetFileName(f"{step}_{part}.vtp")
            writer.SetDataModeToBinary()
            writer.Write()
    for step in range(len(rows)):
        Path(f"{step}.pvtp").write_text(PARTS.format(step=step))
    steps = "".join(f'<DataSet timestep="{step}" file="{step}.pvtp"/>' for step in range(len(rows)))
    Path("parts.pvd").write_text(
        f'<VTKFile type="Collection" version="0.1"><Collection>{steps}</Collection></VTKFile>')


def run(ranks):
    """The results of on_ranks.py, and all that it printed."""
    path = Path(f"results{ranks}.json")
    path.unlink(missing_ok=True)
    script = Path(__file__).with_name("on_ranks.py")
    process = subprocess.run([MPIEXEC, COUNT_FLAG, str(ranks), PVBATCH, "--dr", script, path],
                             stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                             timeout=240)
    if process.returncode:
        raise AssertionError(process.stdout)
    return json.loads(path.read_text()), process.stdout


class Ranks(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        write_parts()
        cls.runs = {ranks: run(ranks) for ranks in (1, 2, 3)}
        cls.serial = cls.runs[1][0]

    def assert_same_everywhere(self, case):
        self.assertTrue(self.serial[case])
        for ranks in (2, 3):
            self.assertEqual(self.runs[ranks][0]["ranks"], ranks)
            self.assertEqual(self.runs[ranks][0][case], self.serial[case])

    def test_input_on_the_first_rank(self):
        self.assert_same_everywhere("simulated")

    def test_input_from_files(self):
        self.assert_same_everywhere("read")

    def test_a_graph_is_saved_with_its_model(self):
        self.assert_same_everywhere("saved")

    def test_a_cross_validated_method(self):
        self.assert_same_everywhere("group lasso")

    def test_the_filters_that_follow(self):
        for case in ("response", "kernel", "prediction"):
            self.assert_same_everywhere(case)

    def test_partitioned_input(self):
        """Its sites may come in another order, which changes the rounding."""
        expected = self.serial["whole"]
        self.assertTrue(expected)
        for ranks, (results, _) in self.runs.items():
            self.assertEqual(results["pieces"], ranks)
            self.assertEqual(results["partitioned"].keys(), expected.keys())
            for edge, values in results["partitioned"].items():
                np.testing.assert_allclose(values, expected[edge], rtol=0.01)

    def test_a_prediction_from_partitioned_input(self):
        expected = self.serial["whole prediction"]["Measured"]
        for results, _ in self.runs.values():
            np.testing.assert_allclose(results["partitioned prediction"]["Measured"], expected,
                                       rtol=1e-5)

    def test_a_changed_setting_gives_what_a_new_filter_gives(self):
        self.assertNotEqual(self.serial["fresh"], self.serial["simulated"])
        for results, _ in self.runs.values():
            self.assertEqual(results["changed"], self.serial["fresh"])

    def test_an_error_is_reported_once_and_the_filter_runs_again(self):
        for results, printed in self.runs.values():
            self.assertEqual(results["points after error"], 0)
            self.assertEqual(printed.count("ERR|"), 1, printed)
            self.assertEqual(results["after error"], self.serial["simulated"])

    def test_an_abort_on_one_rank_ends_all_and_the_filter_runs_again(self):
        for results, _ in self.runs.values():
            self.assertEqual(results["points after abort"], 0)
            self.assertEqual(results["after abort"], self.serial["simulated"])


harness.main()
