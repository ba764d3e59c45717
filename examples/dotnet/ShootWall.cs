// C#: shoot a wall, blow a hole in it, and list what a renderer and a physics engine would be told.

using System;
using Sunder;

using var scratch = new Scratch();
var sheet = SurfaceDef.Default;
sheet.Outline = scratch.Copy(scratch.Copy(new Vec2(0, 0), new Vec2(4, 0), new Vec2(4, 3), new Vec2(0, 3)));
using var wall = Shape.CreateSurface(sheet);

using var world = new World();
world.AddAnchor(new Box(new(-10, -1, -10), new(10, 0, 10)));
world.AddPart(wall, Preset.Drywall.Material());

world.SubmitBullet(new Bullet(at: new(1, 1.5, 5), direction: new(0, 0, -1), energy: 1800));
world.SubmitBlast(new Blast(at: new(3, 1, 0.1), radius: 0.5f, energy: 2e5f));
world.Step();

Events events = world.Events;
foreach (ref readonly MeshChanged changed in events.MeshesChanged)
{
    ReadOnlySpan<uint> indices = world.GetMesh(changed.Id).Indices;
    Console.WriteLine($"mesh: {indices.Length / 3} triangles");
}
foreach (ref readonly IslandFreed freed in events.IslandsFreed)
{
    Console.WriteLine($"body {freed.Id}: {freed.Mass.Kilograms:F2} kg, {world.GetBodyColliders(freed.Id).Hulls.Length} hulls");
}
