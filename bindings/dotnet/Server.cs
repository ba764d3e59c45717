using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Sunder
{
    /// <summary>Whether a client may do as it asks. It may change who is credited, and ask questions of the world.</summary>
    public delegate bool Approve(in Request request, ref ulong who);

    public sealed unsafe partial class Server
    {
        // One static callback serves all servers, since ahead-of-time compilers can make no other kind.
        private static readonly ApproveCallback Callback = Judge;
        private static readonly List<WeakReference<Approve>> Referees = new();

        // The list must not hold it, or a referee that knows its server would keep that for ever.
        private readonly Approve _approve;

        /// <summary>A server with a referee, in place of any in <paramref name="def"/>.</summary>
        public Server(World world, ServerDef def, Approve approve)
        {
            _approve = approve ?? throw new ArgumentNullException(nameof(approve));
            Referee referee = Referee.Default;
            referee.Context = (IntPtr)Register(_approve);
            referee.Approve = Marshal.GetFunctionPointerForDelegate(Callback);
            def.Referee = new Ref<Referee>(&referee);
            uint id;
            Native.Check(Native.sunder_server_create(IdOf(world), &def, &id));
            SetHandle((IntPtr)(int)id);
            world.Driver = this;
        }

        private static int Register(Approve approve)
        {
            lock (Referees)
            {
                int free = Referees.FindIndex(referee => !referee.TryGetTarget(out _));
                if (free >= 0)
                {
                    Referees[free].SetTarget(approve);
                    return free;
                }
                Referees.Add(new WeakReference<Approve>(approve));
                return Referees.Count - 1;
            }
        }

        [MonoPInvokeCallback(typeof(ApproveCallback))]
        private static byte Judge(void* context, void* request, void* who)
        {
            try
            {
                Approve approve;
                lock (Referees) Referees[(int)context].TryGetTarget(out approve);
                return Native.Pending == null && approve(in *(Request*)request, ref *(ulong*)who) ? (byte)1 : (byte)0;
            }
            catch (Exception exception)
            {
                Native.Pending = ExceptionDispatchInfo.Capture(exception);
                return 0;
            }
        }

        /// <summary>Unity's IL2CPP looks for an attribute of this name.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) => Type = type;

            public Type Type { get; }
        }
    }
}
