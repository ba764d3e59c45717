using System;
using System.Runtime.InteropServices;

namespace Sunder
{
    /// <summary>An object of the native library. What it has handed out is not valid once it is disposed.</summary>
    public abstract class Handle : SafeHandle
    {
        private protected Handle() : base(IntPtr.Zero, true) { }

        private protected Handle(Adopted adopted) : this() => SetHandle((IntPtr)(int)adopted.Id);

        public sealed override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>The library checks ids itself, so a race with Dispose is an error and no crash.</summary>
        internal uint Id => IsClosed ? throw new ObjectDisposedException(GetType().Name) : (uint)(int)handle;

        internal static uint IdOf(Handle handle) => handle?.Id ?? 0;

        private protected abstract Status Destroy(uint id);

        protected sealed override bool ReleaseHandle() => Destroy((uint)(int)handle) == Status.Ok;
    }

    /// <summary>A handle that the library has just made.</summary>
    internal readonly struct Adopted
    {
        internal readonly uint Id;

        internal Adopted(uint id) => Id = id;
    }

    /// <summary>An object as a field of a definition. It does not keep that object alive.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct HandleOf<T> where T : Handle
    {
        private readonly uint _id;

        public HandleOf(T handle) => _id = Handle.IdOf(handle);

        public static implicit operator HandleOf<T>(T handle) => new(handle);
    }
}
