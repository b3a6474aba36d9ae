# SPDX-License-Identifier: BSD-3-Clause
"""Rules that hold for every proxy of the plugin."""
import unittest
from xml.etree import ElementTree

from paraview import simple

import harness

PROXIES = [proxy for path in sorted((harness.ROOT / "Plugin").glob("*.xml"))
           for proxy in ElementTree.parse(path).iter("SourceProxy")]


class Proxies(unittest.TestCase):
    def test_each_has_a_function_in_simple(self):
        self.assertTrue(PROXIES)
        for proxy in PROXIES:
            self.assertTrue(hasattr(simple, proxy.get("name")), proxy.get("name"))


harness.main()
