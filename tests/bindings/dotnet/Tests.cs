using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Sunder;
using static SunderTests.Runner;

namespace SunderTests
{
    internal static unsafe class Tests
    {
        private static readonly Box Floor = new(new(-10, -1, -10), new(10, 0, 10));

        private static Shape Wall()
        {
            using var scratch = new Scratch();
            var def = SurfaceDef.Default;
            def.Name = scratch.Copy("mur d'été");
            def.Outline = scratch.Copy(scratch.Copy(new Vec2(0, 0), new Vec2(4, 0), new Vec2(4, 3), new Vec2(0, 3)));
            return Shape.CreateSurface(def);
        }

        private static World WorldWith(Shape shape)
        {
            var world = new World();
            world.AddAnchor(Floor);
            world.AddPart(shape, Preset.Drywall.Material());
            world.Step();
            return world;
        }

        private static Bullet BulletAt(double x, double y) => new(new(x, y, 5), new(0, 0, -1), 1800);

        private static Mesh Cube(Scratch scratch) => new(scratch,
            Enumerable.Range(0, 8).Select(i => new Vec3(i & 1, i >> 1 & 1, i >> 2)).ToArray(),
            "021123456576014154263367042246135375".Select(digit => (uint)(digit - '0')).ToArray());

        [DllImport("sunder_c", EntryPoint = "sunder_size_of")]
        private static extern Status NativeSize(byte[] type, out int size);

        private static int SizeOf<T>() where T : unmanaged => sizeof(T);

        public static void TheLogGivesTheHashThatCppDoes()
        {
            using var level = Asset.Read(File.ReadAllBytes(Level + ".sunder"), "level");
            using var world = new World();
            world.AddInstance(level, Transform.Default);
            world.Replay(File.ReadAllBytes(Level + ".log"));
            while (!world.IsIdle) world.Step();
            Console.WriteLine($"C# gives {world.Hash:x16}");
            Expect($"{world.Hash:x16}" == File.ReadAllText(Level + ".hash"));
        }

        public static void EveryStructHasTheSizeThatItHasInC()
        {
            Type[] types = typeof(World).Assembly.GetExportedTypes().Where(t => t.GetProperty("Default") != null).ToArray();
            Expect(types.Length > 100, types.Length);
            MethodInfo sizeOf = typeof(Tests).GetMethod(nameof(SizeOf), BindingFlags.NonPublic | BindingFlags.Static);
            foreach (Type type in types)
            {
                string name = "sunder_" + Regex.Replace(type.Name, "(?<=[a-z])(?=[A-Z])", "_").ToLowerInvariant();
                Expect(NativeSize(System.Text.Encoding.ASCII.GetBytes(name + "\0"), out int size) == Status.Ok, name);
                Expect(size == (int)sizeOf.MakeGenericMethod(type).Invoke(null, null), name);
            }
            FractureDef def = FractureDef.Default;
            Expect(def.Impact == null && def.Stretch == 6 && def.Slice.Z && def.Colliders.MaxVertices == 64);
            Expect(Preset.Glass.Material().Value.IsClear && Preset.Wood.Material().Value.Endurance == 1);
        }

        public static void AMeshBreaksIntoPiecesWithAllItsVolume()
        {
            using var scratch = new Scratch();
            using var prepared = new PreparedMesh(Cube(scratch));
            using var tasks = new Tasks(2);
            var workspaceDef = WorkspaceDef.Default;
            workspaceDef.Tasks = tasks;
            using var workspace = new Workspace(workspaceDef);
            var def = FractureDef.Default;
            def.Pieces = 12;
            def.Impact = new DVec3(0.2, 0.8, 1);
            Pieces pieces = workspace.Fracture(prepared, def);
            double volume = 0;
            foreach (ref readonly Piece piece in pieces.Items) volume += piece.Mass.Volume;
            Expect(pieces.Items.Length == 12 && Math.Abs(volume - 1) < 1e-5, volume);
            Expect(workspace.GetPieceMesh(3).Positions.As<System.Numerics.Vector3>().Length == pieces.Items[3].Vertices.Count);
            Throws<IndexOutOfRangeException>(() => _ = pieces.Items[12]);
        }

        public static void ABakedShapeIsDescribed()
        {
            using var scratch = new Scratch();
            using var workspace = new Workspace();
            var def = BakeDef.Default;
            def.Sources = scratch.Copy(new ChunkSource(scratch.Record(Cube(scratch)), scratch.Records(LevelDef.Default)));
            using Shape baked = workspace.Bake(def);
            using Shape wall = Wall();
            Expect(baked.Describe()?.Leaves == 50 && wall.Describe() == null);
            Expect(wall.Name == "mur d'été" && wall.Kind == "surface", wall.Name);
        }

        public static void FailuresAreExceptionsThatNameTheirCause()
        {
            var world = new World();
            Expect(Throws<SunderException>(() => world.Load(new byte[40])).Status == Status.Damaged);
            Expect(Throws<SunderException>(() => world.SubmitBullet(default)).Message.Contains("start it from its defaults"));
            var part = PartDef.Default;
            using (Shape wall = Wall()) part.Shape = wall;
            Expect(Throws<SunderException>(() => world.AddPart(part)).Status == Status.StaleHandle);
            world.Dispose();
            Throws<ObjectDisposedException>(() => world.Step());
        }

        public static void AFrameMakesNoGarbage()
        {
            using Shape wall = Wall();
            using World world = WorldWith(wall);
            using var scratch = new Scratch();
            var meshes = new Dictionary<MeshId, int>(4096);
            Vec2[] corners = { new(1, 0.2f), new(1.1f, 0.2f), new(1, 0.3f) };
            long before = 0;
            int hulls = 0;
            for (int frame = 0; frame < 40; ++frame)
            {
                if (frame == 10) before = GC.GetAllocatedBytesForCurrentThread();
                Bullet bullet = BulletAt(0.09 * frame + 0.1, 2.8);
                Expect(world.CastRay(bullet.At, bullet.Direction).HasValue);
                world.SubmitBullet(bullet);
                world.SubmitBlast(new Blast(new(0.09 * frame, 1 + frame % 2, 0.05), 0.1f, 2e4f));
                scratch.Clear();
                var cutout = Cutout.Default;
                View<Vec2> ring = scratch.Copy(corners);
                cutout.Rings = scratch.Copy(new ReadOnlySpan<View<Vec2>>(&ring, 1));
                world.SubmitCutout(cutout);
                world.Step();
                Events events = world.Events;
                foreach (ref readonly MeshChanged changed in events.MeshesChanged)
                {
                    meshes[changed.Id] = world.GetMesh(changed.Id).Positions.Length;
                }
                foreach (ref readonly IslandFreed freed in events.IslandsFreed) hulls += world.GetBodyColliders(freed.Id).Hulls.Length;
                foreach (IslandId body in world.Bodies) world.SetMotion(body, Motion.Default);
            }
            long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
            Expect(garbage == 0, garbage);
            Expect(hulls > 30 && meshes.Count > 30, hulls);
        }

        public static void ADelegateGeneratesTerrain()
        {
            using var scratch = new Scratch();
            TerrainDepthCallback depth = (_, point) => 2 - point.Y;
            var generator = TerrainGenerator.Default;
            generator.Depth = Marshal.GetFunctionPointerForDelegate(depth);
            var def = TerrainDef.Default;
            def.Box = new Box(new(0, 0, 0), new(4, 4, 4));
            def.Generator = scratch.Record(generator);
            using (var terrain = Shape.CreateTerrain(def))
            using (World world = WorldWith(terrain))
            {
                double height = world.CastRay(new(2, 5, 2), new(0, -1, 0)).Value.At.Y;
                Expect(Math.Abs(height - 2) < 0.02, height);
            }
            GC.KeepAlive(depth);
        }

        public static void AClientFollowsAServerWhoseRefereeIsADelegate()
        {
            using Shape wall = Wall();
            using World host = WorldWith(wall);
            using var guest = new World();
            guest.AddShape(wall);
            using var server = new Server(host, ServerDef.Default, (in Request request, ref ulong who) =>
                request.At.X < 3 ? request.From == (PeerId)9 : throw new ArithmeticException());
            using var client = new Client(guest);
            void Tick()
            {
                foreach (ref readonly Packet packet in client.Send()) server.Receive((PeerId)9, packet.Bytes);
                server.Step();
                foreach (ref readonly Packet packet in server.Send()) client.Receive(packet.Bytes);
                for (uint steps = client.StepsDue(); steps > 0; --steps) client.Step();
            }
            void Play()
            {
                for (int tick = 0; tick < 40; ++tick) Tick();
            }

            Play();
            GC.Collect();
            client.SubmitBullet(BulletAt(1, 1));
            Play();
            long before = GC.GetAllocatedBytesForCurrentThread();
            client.SubmitBullet(BulletAt(2, 1));
            Play();
            Expect(GC.GetAllocatedBytesForCurrentThread() == before);
            Expect(guest.RemovedVolume > 0 && guest.Hash == host.Hash);
            client.SubmitBullet(BulletAt(3.5, 1));
            Throws<ArithmeticException>(Play);
        }
    }
}
