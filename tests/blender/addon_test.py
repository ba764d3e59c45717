"""Runs inside Blender: blender --background --python-exit-code 1 --python addon_test.py -- PATH_OF_SUNDER"""

import json
import random
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import addon_utils
import bpy
import mathutils

TOOL = str(Path(sys.argv[-1]).absolute())
sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).absolute().parents[2] / "apps" / "blender"))


def report(*arguments):
    return json.loads(subprocess.run([TOOL, *map(str, arguments), "--json"], check=True, capture_output=True).stdout)


def add_cube(height):
    bpy.ops.mesh.primitive_cube_add(size=1, location=(0, 0, height))
    return bpy.context.active_object


class AddonTest(unittest.TestCase):
    def setUp(self):
        bpy.ops.wm.read_homefile(use_empty=True)
        self.addon = addon_utils.enable("sunder_blender", default_set=True)
        self.preferences = bpy.context.preferences.addons["sunder_blender"].preferences
        self.preferences.tool = TOOL
        folder = tempfile.TemporaryDirectory(prefix="é sunder ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def bake(self):
        bpy.ops.object.select_all(action="SELECT")
        self.assertEqual(bpy.ops.sunder.bake(filepath=str(self.folder / "baked")), {"FINISHED"})
        return report("inspect", self.folder / "baked.sunder")

    def test_settings_reach_the_asset(self):
        add_cube(0.5).sunder.anchored = True
        top = add_cube(1.5).sunder
        top.material, top.pattern, top.levels = "wood", "slice", (3, 2, 0, 0)
        asset = self.bake()
        self.assertEqual([(part["material"], part["chunks"]) for part in asset["parts"]], [(1, [1]), (4, [1, 3, 6])])
        self.assertEqual(asset["loose_bodies"], 0)

    def test_a_wall_gets_its_layers_and_a_pane_becomes_a_surface(self):
        wall = add_cube(0.5)
        wall.scale.y = 0.2
        wall.sunder.layers = "brick_veneer"
        pane = add_cube(1.5)
        pane.scale.y = 0.01
        pane.sunder.material, pane.sunder.leaves = "glass", "surface"

        def parts():
            asset = self.bake()
            self.assertEqual({part["kind"] for part in asset["parts"]}, {"surface"})
            return [part["material"] for part in asset["parts"]]

        self.assertEqual(parts(), [2, 4, 5, 6])
        self.assertNotIn("custom_layers", wall.sunder.shown())
        recipe = self.folder / "recipe.json"
        plies = [{"material": "steel", "thickness": 0.01}, {"material": "stone"}]
        recipe.write_text(json.dumps({"sunder_recipe": 1, "layers": {"vault": plies}}))
        bpy.context.scene.sunder_recipe_file = str(recipe)
        wall.sunder.layers, wall.sunder.custom_layers, wall.sunder.layers_reversed = "custom", "vault", True
        self.assertIn("custom_layers", wall.sunder.shown())
        self.assertEqual(parts(), [3, 7, 6])

    def test_a_preview_replaces_the_last_and_keeps_the_selection(self):
        cube = add_cube(0.5)
        for count in (12, 5):
            cube.sunder.levels = (count, 0, 0, 0)
            bpy.ops.sunder.preview()
            shown = bpy.data.collections["Sunder preview"].objects
            self.assertEqual(sum(each.type == "MESH" for each in shown), count)
            self.assertEqual(bpy.context.selected_objects, [cube])

    def test_a_missing_tool_is_reported(self):
        add_cube(0.5)
        self.preferences.tool = str(self.folder / "nothing")
        with self.assertRaisesRegex(RuntimeError, "preferences"):
            bpy.ops.sunder.preview()

    def test_a_model_from_cell_fracture_stands_and_collapses_and_its_animation_plays(self):
        addon_utils.enable("object_fracture_cell", default_set=True)
        random.seed(1)
        mathutils.noise.seed_set(1)
        bpy.ops.mesh.primitive_cylinder_add(vertices=12, radius=0.4, depth=3, location=(0, 0, 1.5))
        column = bpy.context.active_object
        bpy.ops.object.add_fracture_cell_objects(source={"VERT_OWN"}, source_noise=0.5, use_debug_redraw=False)
        bpy.data.objects.remove(column)
        cells = len(bpy.data.objects)
        part = self.bake()["parts"][0]
        self.assertEqual((part["chunks"], part["groups"]), ([cells], 1))

        scene = self.folder / "scene.json"
        blast = {"type": "blast", "at": [0, 1.2, 0], "radius": 2, "energy": 1e7}
        content = {"anchors": [[-99, -1, -99, 99, 0, 99]], "parts": [{"kind": "structure", "asset": "baked.sunder"}]}
        scene.write_text(json.dumps({**content, "events": [{"tick": 10, "hit": blast}]}))
        self.assertEqual([each["anchored"] for each in report("run", scene, "--ticks", 9)["islands"]], [True])
        islands = report("run", scene, "--ticks", 240, "--animation", self.folder / "fall.glb")["islands"]
        self.assertGreater(len(islands), cells / 2)

        bpy.ops.wm.read_homefile(use_empty=True)
        meshes = [each for each in self.addon.import_glb(self.folder / "fall.glb") if each.type == "MESH"]

        def shown_at(seconds):
            bpy.context.scene.frame_set(int(seconds * bpy.context.scene.render.fps))
            return [each for each in meshes if each.scale.x > 0.5]

        self.assertEqual(len(shown_at(0)), 1)
        self.assertGreater(max(each.location.z for each in shown_at(0.25)), 2)
        self.assertEqual(len(shown_at(4)), len(islands))
        self.assertLess(max(each.location.z for each in shown_at(4)), 1)


if not unittest.main(argv=["addon_test"], exit=False).result.wasSuccessful():
    raise SystemExit(1)
