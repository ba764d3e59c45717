using System.Numerics;

// Conversions between precisions, and to and from System.Numerics. None changes the axes.

namespace Sunder
{
    public partial struct Vec2
    {
        public static implicit operator Vec2(Vector2 v) => new(v.X, v.Y);
        public static implicit operator Vector2(Vec2 v) => new(v.X, v.Y);
    }

    public partial struct Vec3
    {
        public static implicit operator Vec3(Vector3 v) => new(v.X, v.Y, v.Z);
        public static implicit operator Vector3(Vec3 v) => new(v.X, v.Y, v.Z);
    }

    public partial struct DVec3
    {
        public static implicit operator DVec3(Vec3 v) => new(v.X, v.Y, v.Z);
        public static implicit operator DVec3(Vector3 v) => new(v.X, v.Y, v.Z);
        public static explicit operator Vector3(DVec3 v) => new((float)v.X, (float)v.Y, (float)v.Z);
    }

    public partial struct Rotation
    {
        public static implicit operator Rotation(Quaternion q) => new(q.X, q.Y, q.Z, q.W);
        public static explicit operator Quaternion(Rotation q) => new((float)q.X, (float)q.Y, (float)q.Z, (float)q.W);
    }
}
