using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Sunder
{
    /// <summary>
    /// Native memory for the arrays, strings and records that a definition points to. A call copies what it needs, so
    /// this can be cleared as soon as that returns. One that is kept and cleared each frame allocates nothing.
    /// </summary>
    public sealed unsafe class Scratch : SafeHandle
    {
        private readonly List<IntPtr> _full = new();
        private long _size;
        private long _used;

        public Scratch() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        public View<T> Copy<T>(ReadOnlySpan<T> values) where T : unmanaged
        {
            T* copy = Allocate<T>(values.Length);
            values.CopyTo(new Span<T>(copy, values.Length));
            return new View<T>(copy, values.Length);
        }

        public View<T> Copy<T>(params T[] values) where T : unmanaged => Copy(new ReadOnlySpan<T>(values));

        public Text Copy(string text)
        {
            fixed (byte* bytes = Copy(Text.Encode(text)).Span) return new Text(bytes);
        }

        public Ref<T> Record<T>(in T record) where T : unmanaged
        {
            T* copy = Allocate<T>(1);
            *copy = record;
            return new Ref<T>(copy);
        }

        public RecordView<T> Records<T>(ReadOnlySpan<T> records) where T : unmanaged
        {
            IntPtr* addresses = Allocate<IntPtr>(records.Length);
            for (int index = 0; index < records.Length; ++index) addresses[index] = (IntPtr)Record(records[index]).Address;
            return new RecordView<T>(new RawView(addresses, records.Length));
        }

        public RecordView<T> Records<T>(params T[] records) where T : unmanaged => Records(new ReadOnlySpan<T>(records));

        /// <summary>Ends all that it has handed out, and keeps its largest block.</summary>
        public void Clear()
        {
            foreach (IntPtr block in _full) Marshal.FreeHGlobal(block);
            _full.Clear();
            _used = 0;
        }

        protected override bool ReleaseHandle()
        {
            Clear();
            Marshal.FreeHGlobal(handle);
            return true;
        }

        private T* Allocate<T>(int count) where T : unmanaged
        {
            if (IsClosed) throw new ObjectDisposedException(nameof(Scratch));
            long size = ((long)sizeof(T) * count + 7) / 8 * 8;
            if (size > _size - _used)
            {
                long room = Math.Max(Math.Max(size, 2 * _size), 4096);
                IntPtr block = Marshal.AllocHGlobal((IntPtr)room);
                if (!IsInvalid) _full.Add(handle);
                SetHandle(block);
                (_size, _used) = (room, 0);
            }
            _used += size;
            return (T*)((byte*)handle + _used - size);
        }
    }
}
