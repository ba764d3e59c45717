using System;

// Short forms of the commonest calls. Generated/ has the whole API.

namespace Sunder
{
    public static unsafe class Library
    {
        public static string Version => new Text(Native.sunder_version()).ToString();

        public static string Describe(this Parting parting) => new Text(Native.sunder_describe_parting(parting)).ToString();

        /// <summary>It is valid for ever. To change one, give a copy of its value to a <see cref="Scratch"/>.</summary>
        public static Ref<Material> Material(this Preset preset) => new(Native.sunder_preset_material(preset));

        public static View<Layer> Layers(this WallPreset preset)
        {
            View<Layer> layers;
            Native.Check(Native.sunder_preset_layers(preset, &layers));
            return layers;
        }

        /// <summary>Where to place a sprite or a surface of a thickness.</summary>
        public static Transform Placement(this FlatPose pose, double thickness)
        {
            Transform placement;
            Native.Check(Native.sunder_flat_placement(pose, thickness, &placement));
            return placement;
        }
    }

    public partial struct Bullet
    {
        public Bullet(DVec3 at, DVec3 direction, float energy)
        {
            this = Default;
            (At, Direction, Energy) = (at, direction, energy);
        }
    }

    public partial struct Blast
    {
        public Blast(DVec3 at, float radius, float energy)
        {
            this = Default;
            (At, Radius, Energy) = (at, radius, energy);
        }
    }

    public partial struct Impact
    {
        public Impact(DVec3 at, DVec3 direction, float energy)
        {
            this = Default;
            (At, Direction, Energy) = (at, direction, energy);
        }
    }

    public partial struct Mesh
    {
        /// <summary>Copies the arrays to <paramref name="scratch"/>.</summary>
        public Mesh(Scratch scratch, ReadOnlySpan<Vec3> positions, ReadOnlySpan<uint> indices)
        {
            this = Default;
            (Positions, Indices) = (scratch.Copy(positions), scratch.Copy(indices));
        }
    }

    public sealed partial class PreparedMesh
    {
        public PreparedMesh(in Mesh mesh) : this(mesh, PrepareDef.Default) { }
    }

    public sealed partial class Workspace
    {
        public Workspace() : this(WorkspaceDef.Default) { }
    }

    public sealed partial class Client
    {
        public Client(World world) : this(world, ClientDef.Default) { }
    }

    public sealed partial class World
    {
        public World() : this(WorldDef.Default) { }

        /// <summary>Its server or client, held so that no finalizer ends that while the game still uses the world.</summary>
        internal Handle Driver { get; set; }

        public PartId AddPart(Shape shape, Ref<Material> material, Transform? placement = null)
        {
            PartDef def = PartDef.Default;
            (def.Shape, def.Material, def.Placement) = (shape, material, placement ?? def.Placement);
            PartId part = AddPart(def);
            GC.KeepAlive(shape);
            return part;
        }
    }
}
