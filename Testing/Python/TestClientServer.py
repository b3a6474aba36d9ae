# SPDX-License-Identifier: BSD-3-Clause
"""The main job against a pvserver on loopback, whose path is the argument."""
import socket
import subprocess
import sys
import unittest

from paraview import simple

import harness
import wells


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class ClientServer(unittest.TestCase):
    def setUp(self):
        port = free_port()
        server = subprocess.Popen([sys.argv[1], "--dr", f"--server-port={port}"],
                                  stdout=subprocess.PIPE, text=True)
        self.addCleanup(server.communicate)
        self.addCleanup(server.kill)
        self.assertTrue(any("Accepting connection" in line for line in server.stdout))
        self.assertTrue(simple.Connect("127.0.0.1", port).IsRemote())
        self.addCleanup(simple.Disconnect)

    def test_fit_respond_draw_and_export(self):
        graph = wells.fit(NumberOfComponents=3)
        self.assertCountEqual(wells.edges(graph), wells.TRUTH)

        local = simple.OutputPort(graph, 1)
        spill = simple.GraphImpulseResponse(Input=local, SourceSite="W05")
        self.assertAlmostEqual(harness.fetch(spill, 1).RowData["W06"].argmax(), 10, delta=2)

        simple.SaveData("edges.csv", local)
        self.assertEqual(len(wells.rows("edges.csv")), len(wells.TRUTH))

        wells.draw("LocalGraph.png", local)
        self.assertLessEqual(harness.changed_pixels("LocalGraph.png", "LocalGraph.png"),
                             harness.ALLOWED_PIXELS)


harness.main()
