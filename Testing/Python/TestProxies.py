# SPDX-License-Identifier: BSD-3-Clause
"""Rules that hold for every proxy of the plugin."""
import unittest
from xml.etree import ElementTree

from paraview import make_name_valid, servermanager, simple

import harness

GROUPS = [group for path in sorted((harness.ROOT / "Plugin").glob("*.xml"))
          for group in ElementTree.parse(path).iter("ProxyGroup")]
PROXIES = [(group.get("name"), proxy) for group in GROUPS for proxy in group
           if proxy.tag.endswith("Proxy")]
ALGORITHMS = [(group, proxy) for group, proxy in PROXIES if proxy.tag != "RepresentationProxy"]


def properties(proxy):
    return [child for child in proxy if child.tag.endswith("Property")]


def visible(proxy):
    return [child for child in properties(proxy)
            if child.get("information_only") != "1" and child.get("panel_visibility") != "never"]


def changes(class_name, element):
    """Whether a property's default modifies a new object. A real proxy would have set it before."""
    values = element.get("default_values").split()
    name = f"{class_name}{element.get('command')}"
    manager = servermanager.ProxyManager()
    manager.GetProxyDefinitionManager().LoadConfigurationXMLFromString(f"""
        <ServerManagerConfiguration><ProxyGroup name="bare">
          <Proxy name="{name}" class="{class_name}">
            <{element.tag} name="It" command="{element.get('command')}"
                           number_of_elements="{len(values)}" default_values="none"/>
          </Proxy>
        </ProxyGroup></ServerManagerConfiguration>""")
    proxy = manager.NewProxy("bare", name)
    before = proxy.GetClientSideObject().GetMTime()
    for place, value in enumerate(values):
        proxy.GetProperty("It").SetElement(place, (int if "Int" in element.tag else float)(value))
    proxy.UpdateProperty("It", 1)
    return proxy.GetClientSideObject().GetMTime() != before


class Proxies(unittest.TestCase):
    def test_each_has_a_function_in_simple(self):
        self.assertGreaterEqual(len(ALGORITHMS), 3)
        for _, proxy in ALGORITHMS:
            self.assertTrue(hasattr(simple, proxy.get("name")), proxy.get("name"))

    def test_each_proxy_and_property_has_help(self):
        for _, proxy in PROXIES:
            for element in [proxy, *visible(proxy)]:
                with self.subTest(proxy=proxy.get("name"), element=element.get("name")):
                    self.assertTrue(element.findtext("Documentation", "").strip())

    def test_filters_share_one_menu(self):
        for group, proxy in PROXIES:
            if group == "filters":
                self.assertEqual(proxy.find("Hints/ShowInMenu").get("category"), "Multiscale Graph")

    def test_the_panel_and_the_class_have_the_same_defaults(self):
        for _, definition in ALGORITHMS:
            for element in visible(definition):
                has_default = element.get("default_values", "none") not in ("", "none")
                if element.tag[:3] in ("Int", "Dou") and has_default:
                    with self.subTest(proxy=definition.get("name"), property=element.get("name")):
                        self.assertFalse(changes(definition.get("class"), element))

    def test_that_comparison_notices_another_default(self):
        self.assertTrue(changes("vtkMultiscaleGraph", ElementTree.Element(
            "IntVectorProperty", command="SetFolds", default_values="9")))

    def test_the_manual_names_every_property(self):
        manual = "".join(page.read_text() for page in (harness.ROOT / "Documentation").glob("*.md"))
        names = {make_name_valid(element.get("label", element.get("name")))
                 for _, proxy in PROXIES for element in visible(proxy)}
        self.assertEqual([name for name in names - {"Input"} if f"`{name}`" not in manual], [])


harness.main()
