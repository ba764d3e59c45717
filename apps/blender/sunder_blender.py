"""Sets up objects for Sunder, previews their fracture and bakes them, by calling the `sunder` tool."""

import math
import subprocess
import tempfile
from pathlib import Path

import bpy
import numpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, IntProperty, IntVectorProperty, StringProperty
from bpy.types import Context, Object, Scene
from mathutils import Vector

bl_info = {
    "name": "Sunder",
    "description": "Set up, preview and bake destructible objects",
    "blender": (3, 4, 0),
    "location": "Properties > Physics > Sunder",
    "category": "Physics",
}

MATERIALS = ["concrete", "brick", "stone", "wood", "drywall", "glass", "steel", "dirt"]
PATTERNS = ["voronoi", "slice", "clustered", "radial", "splinter", "brick", "tetra", "crack"]
LEAVES = ["whole", "solid", "surface"]
LAYERS = ["none", "stud_wall", "timber_wall", "brick_veneer", "plastered_brick"]
CUSTOM = "custom"
UNSET = "default"
PREVIEW = "Sunder preview"


class ToolError(Exception):
    """The tool could not be started, or refused its input."""


def choices(names: list[str]) -> list[tuple[str, str, str]]:
    return [(name, name.replace("_", " ").capitalize(), "") for name in [UNSET, *names]]


def write_extras(settings: "ObjectSettings", _context: Context) -> None:
    """Mirrors the settings in custom properties, which any glTF export can carry to the tool."""
    layers = settings.custom_layers if settings.layers == CUSTOM else settings.layers
    extras = {
        "material": settings.material if settings.material != UNSET else None,
        "pattern": settings.pattern if settings.pattern != UNSET else None,
        "levels": settings.counts() or None,
        "leaves": settings.leaves if settings.leaves != UNSET else None,
        "layers": layers if layers not in (UNSET, "") else None,
        "layers_reversed": 1 if settings.layers_reversed else None,
        "anchored": 1 if settings.anchored else None,
        "state": settings.state or None,
        "threshold": settings.threshold if settings.state else None,
    }
    for key, value in extras.items():
        settings.id_data.pop(f"sunder_{key}", None)
        if value is not None:
            settings.id_data[f"sunder_{key}"] = value


# Blender declares properties as annotations that are not types.
class ObjectSettings(bpy.types.PropertyGroup):
    material: EnumProperty(name="Material", items=choices(MATERIALS), update=write_extras)  # type: ignore
    pattern: EnumProperty(name="Pattern", items=choices(PATTERNS), update=write_extras)  # type: ignore
    levels: IntVectorProperty(name="Levels", size=4, min=0, max=1000, update=write_extras)  # type: ignore
    leaves: EnumProperty(name="Leaves", items=choices(LEAVES), update=write_extras)  # type: ignore
    layers: EnumProperty(name="Layers", items=choices([*LAYERS, CUSTOM]), update=write_extras)  # type: ignore
    custom_layers: StringProperty(name="Name in the recipe", update=write_extras)  # type: ignore
    layers_reversed: BoolProperty(name="Reversed", update=write_extras)  # type: ignore
    anchored: BoolProperty(name="Anchored", update=write_extras)  # type: ignore
    state: IntProperty(name="Damage state", min=0, max=16, update=write_extras)  # type: ignore
    threshold: FloatProperty(name="Threshold", default=1, min=0.01, max=1e6, update=write_extras)  # type: ignore

    def counts(self) -> list[int]:
        return [count for count in self.levels if count > 0]

    def shown(self) -> list[str]:
        """The settings that matter, given the others."""
        hidden = {
            "custom_layers": self.layers != CUSTOM,
            "layers_reversed": self.layers in (UNSET, "none"),
            "threshold": not self.state,
        }
        return [name for name in ObjectSettings.__annotations__ if not hidden.get(name)]


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __name__
    tool: StringProperty(name="The sunder program", subtype="FILE_PATH", default="sunder")  # type: ignore

    def draw(self, _context: Context) -> None:
        self.layout.prop(self, "tool")


def run_tool(context: Context, *arguments: object) -> str:
    tool = bpy.path.abspath(context.preferences.addons[__name__].preferences.tool)
    try:
        done = subprocess.run([tool, *map(str, arguments)], capture_output=True, encoding="utf-8", errors="replace")
    except OSError as error:
        raise ToolError(f"{tool}: {error.strerror}; set its path in the add-on's preferences") from error
    if done.returncode != 0:
        raise ToolError(done.stderr.strip())
    return done.stdout


def export_selection(folder: str) -> Path:
    file = Path(folder) / "selection.glb"
    bpy.ops.export_scene.gltf(filepath=str(file), use_selection=True, export_extras=True, export_apply=True)
    return file


def import_glb(file: Path) -> list[Object]:
    # Blender 3.4's importer uses a name that later versions of NumPy lack.
    vars(numpy).setdefault("bool", bool)
    before = set(bpy.data.objects)
    bpy.ops.import_scene.gltf(filepath=str(file))
    return [each for each in bpy.data.objects if each not in before]


def show_preview(context: Context, objects: list[Object], spread: float) -> None:
    """Replaces the preview's objects, and moves the pieces apart."""
    if PREVIEW not in bpy.data.collections:
        context.scene.collection.children.link(bpy.data.collections.new(PREVIEW))
    collection = bpy.data.collections[PREVIEW]
    bpy.data.batch_remove([*collection.objects, *(old.data for old in collection.objects if old.data)])
    pieces = [each for each in objects if each.type == "MESH"]
    middle = sum((piece.location for piece in pieces), Vector()) / len(pieces)
    for each in objects:
        for owner in each.users_collection:
            owner.objects.unlink(each)
        collection.objects.link(each)
    for piece in pieces:
        piece.location += (piece.location - middle) * spread


class MeshOperator:
    @classmethod
    def poll(cls, context: Context) -> bool:
        return context.mode == "OBJECT" and any(each.type == "MESH" for each in context.selected_objects)


class Preview(MeshOperator, bpy.types.Operator):
    """Break the selection into about as many pieces as the active object's levels make, in a collection of its own"""

    bl_idname = "sunder.preview"
    bl_label = "Preview Fracture"
    bl_options = {"REGISTER", "UNDO"}
    seed: IntProperty(name="Seed", default=1, min=0)  # type: ignore
    spread: FloatProperty(name="Spread", default=0.3, min=0, max=10)  # type: ignore

    def execute(self, context: Context) -> set[str]:
        selection = context.selected_objects
        active = context.active_object or selection[0]
        flags = ["--pieces", math.prod(active.sunder.counts() or [8, 6]), "--seed", self.seed]
        if active.sunder.pattern != UNSET:
            flags += ["--pattern", active.sunder.pattern]
        with tempfile.TemporaryDirectory() as folder:
            pieces = Path(folder) / "pieces.glb"
            try:
                run_tool(context, "fracture", export_selection(folder), "-o", pieces, *flags)
            except ToolError as error:
                self.report({"ERROR"}, str(error))
                return {"CANCELLED"}
            show_preview(context, import_glb(pieces), self.spread)
        context.view_layer.update()
        for each in context.view_layer.objects:
            each.select_set(each in selection)
        context.view_layer.objects.active = active
        return {"FINISHED"}


class Bake(MeshOperator, bpy.types.Operator):
    """Bake the selection to a .sunder asset"""

    bl_idname = "sunder.bake"
    bl_label = "Bake Asset"
    filepath: StringProperty(subtype="FILE_PATH")  # type: ignore
    leaves: EnumProperty(name="Leaves", items=choices(LEAVES))  # type: ignore
    tolerance: FloatProperty(name="Tolerance", default=0.003, min=1e-5, max=1, unit="LENGTH")  # type: ignore

    def invoke(self, context: Context, _event: bpy.types.Event) -> set[str]:
        self.filepath = bpy.path.clean_name(context.selected_objects[0].name) + ".sunder"
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def execute(self, context: Context) -> set[str]:
        output = Path(bpy.path.ensure_ext(bpy.path.abspath(self.filepath), ".sunder")).absolute()
        flags = ["--tolerance", self.tolerance, *(["--leaves", self.leaves] if self.leaves != UNSET else [])]
        if context.scene.sunder_recipe_file:
            flags += ["--recipe", bpy.path.abspath(context.scene.sunder_recipe_file)]
        with tempfile.TemporaryDirectory() as folder:
            try:
                self.report({"INFO"}, run_tool(context, "bake", export_selection(folder), "-o", output, *flags))
            except ToolError as error:
                self.report({"ERROR"}, str(error))
                return {"CANCELLED"}
        return {"FINISHED"}


class Panel(bpy.types.Panel):
    bl_idname = "PHYSICS_PT_sunder"
    bl_label = "Sunder"
    bl_space_type = "PROPERTIES"
    bl_region_type = "WINDOW"
    bl_context = "physics"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return context.object is not None and context.object.type == "MESH"

    def draw(self, context: Context) -> None:
        settings = context.object.sunder
        self.layout.use_property_split = True
        for name in settings.shown():
            self.layout.prop(settings, name)
        self.layout.prop(context.scene, "sunder_recipe_file")
        row = self.layout.row()
        row.operator(Preview.bl_idname)
        row.operator(Bake.bl_idname)


CLASSES = [ObjectSettings, Preferences, Preview, Bake, Panel]


def register() -> None:
    for each in CLASSES:
        bpy.utils.register_class(each)
    Object.sunder = bpy.props.PointerProperty(type=ObjectSettings)
    Scene.sunder_recipe_file = StringProperty(name="Recipe", subtype="FILE_PATH")


def unregister() -> None:
    del Object.sunder
    del Scene.sunder_recipe_file
    for each in reversed(CLASSES):
        bpy.utils.unregister_class(each)
