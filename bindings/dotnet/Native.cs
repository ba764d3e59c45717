using System;
using System.Runtime.ExceptionServices;

namespace Sunder
{
    /// <summary>A call has failed. The message names the function and the cause.</summary>
    public sealed class SunderException : Exception
    {
        public SunderException(Status status, string message) : base(message) => Status = status;

        public Status Status { get; }
    }

    internal static unsafe partial class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        private const string Name = "__Internal";
#else
        private const string Name = "sunder_c";
#endif

        /// <summary>What a callback has thrown. It cannot pass through native code, so it waits here.</summary>
        [ThreadStatic]
        internal static ExceptionDispatchInfo Pending;

        internal static void Check(Status status)
        {
            if (Pending is { } thrown)
            {
                Pending = null;
                thrown.Throw();
            }
            if (status != Status.Ok) throw new SunderException(status, new Text(sunder_last_error()).ToString());
        }
    }

    internal static unsafe class Defaults<T> where T : unmanaged
    {
        private static T _value;
        private static volatile bool _isKnown;

        internal static T Of(string type)
        {
            if (_isKnown) return _value;
            T value;
            fixed (void* name = Text.Encode(type)) Native.Check(Native.sunder_defaults(name, &value, (uint)sizeof(T)));
            _value = value;
            _isKnown = true;
            return value;
        }
    }
}
