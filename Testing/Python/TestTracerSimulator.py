# SPDX-License-Identifier: BSD-3-Clause
"""The simulator's four ports agree with each other."""
import unittest

import numpy as np
from paraview import simple

import harness


class TracerSimulator(unittest.TestCase):
    def test_defaults_are_the_papers_size(self):
        simulator = simple.TracerSimulator()
        self.assertEqual(len(simulator.TimestepValues), 12500)
        sites, grid = harness.fetch(simulator), harness.fetch(simulator, 1)
        self.assertEqual(sites.GetNumberOfPoints(), 275)
        self.assertEqual(grid.GetBounds(), (0, 80, 0, 50, 0, 0))
        cells = sites.Points[:, :2].astype(int) @ [1, 80]
        velocity = np.array(grid.CellData["Velocity"])
        np.testing.assert_equal(velocity[cells], np.array(sites.PointData["TrueVelocity"]))
        speed = np.linalg.norm(velocity, axis=1)
        self.assertGreater(np.corrcoef(speed, grid.CellData["Permeability"])[0, 1], 0.9)

    def test_a_slug_follows_the_true_response(self):
        simulator = simple.TracerSimulator(
            NumberOfSites=40, NumberOfSteps=100, Injections="Slugs", NumberOfReleases=1,
            MeasurementNoise=0, PressureFluctuation=0)
        log = harness.fetch(simulator, 3).RowData
        simulator.SourceSite, = harness.texts(log["Site"])
        truth = harness.fetch(simulator, 2).RowData
        simulator.UpdatePipeline(log["Time"][0] + 25)
        sites = simulator.GetClientSideObject().GetOutput()
        names = harness.texts(sites.GetPointData().GetAbstractArray("Site"))
        expected = [log["Mass"][0] * truth[name][25] for name in names]
        self.assertGreater(max(expected), 1)
        np.testing.assert_allclose(sites.GetPointData().GetArray("Value"), expected, atol=1e-3)

    def test_the_saved_log_is_one_that_the_fit_reads(self):
        simulator = simple.TracerSimulator(NumberOfSites=40, NumberOfSteps=100, Injections="Slugs")
        simple.SaveData("log.csv", simulator[3])
        graph = simple.MultiscaleGraph(Input=simulator, InjectionLog="log.csv")
        self.assertEqual(harness.fetch(graph, 1).GetNumberOfPoints(), 40)

    def test_a_bad_setting_is_named_and_the_source_runs_again(self):
        for name, wrong, right in (("NumberOfSites", 1, 9), ("NumberOfSteps", 2**31 - 1, 50),
                                   ("Horizon", 0, 5), ("SourceSite", "W9", "W003")):
            with self.subTest(name), harness.messages() as said:
                simulator = simple.TracerSimulator(
                    **{"NumberOfSites": 9, "NumberOfSteps": 50, name: wrong})
                self.assertEqual(harness.fetch(simulator).GetNumberOfPoints(), 0)
                self.assertIn(wrong if name == "SourceSite" else name, said.GetOutput())
                setattr(simulator, name, right)
                self.assertEqual(harness.fetch(simulator).GetNumberOfPoints(), 9)


harness.main()
