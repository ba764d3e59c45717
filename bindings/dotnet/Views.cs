using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Sunder
{
    /// <summary>An array as the C API passes it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly unsafe struct RawView
    {
        public RawView(void* data, int count)
        {
            Data = data;
            Count = count;
        }

        public void* Data { get; }
        public int Count { get; }
    }

    /// <summary>Values in the library's memory or in a <see cref="Scratch"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly unsafe struct View<T> where T : unmanaged
    {
        private readonly RawView _raw;

        /// <summary>For memory that does not move, such as an engine's native array.</summary>
        public View(T* data, int length) => _raw = new RawView(data, length);

        public int Length => _raw.Count;
        public ReadOnlySpan<T> Span => new(_raw.Data, _raw.Count);
        public ref readonly T this[int index] => ref Span[index];

        public ReadOnlySpan<T>.Enumerator GetEnumerator() => Span.GetEnumerator();

        /// <summary>The same memory as an engine's own type, such as its vector of three floats.</summary>
        public ReadOnlySpan<TOther> As<TOther>() where TOther : unmanaged => MemoryMarshal.Cast<T, TOther>(Span);

        public static implicit operator ReadOnlySpan<T>(View<T> view) => view.Span;
    }

    /// <summary>A record in the library's memory or in a <see cref="Scratch"/>. In a definition, none means its defaults.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly unsafe struct Ref<T> where T : unmanaged
    {
        internal readonly void* Address;

        internal Ref(void* address) => Address = address;

        public bool HasValue => Address != null;

        public ref readonly T Value
        {
            get
            {
                if (Address == null) throw new InvalidOperationException($"There is no {typeof(T).Name}");
                return ref *(T*)Address;
            }
        }
    }

    /// <summary>A list of records.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly unsafe struct RecordView<T> where T : unmanaged
    {
        internal readonly RawView Raw;

        internal RecordView(RawView raw) => Raw = raw;

        public int Length => Raw.Count;
        public ref readonly T this[int index] => ref *(T*)new ReadOnlySpan<IntPtr>(Raw.Data, Raw.Count)[index];

        public Enumerator GetEnumerator() => new(this);

        public struct Enumerator
        {
            private readonly RecordView<T> _records;
            private int _index;

            internal Enumerator(RecordView<T> records)
            {
                _records = records;
                _index = -1;
            }

            public readonly ref readonly T Current => ref _records[_index];

            public bool MoveNext() => ++_index < _records.Length;
        }
    }

    /// <summary>A string in the library's memory or in a <see cref="Scratch"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly unsafe struct Text
    {
        private readonly void* _bytes;

        internal Text(void* bytes) => _bytes = bytes;

        internal static byte[] Encode(string text) => Encoding.UTF8.GetBytes(text + "\0");

        public override string ToString() => Marshal.PtrToStringUTF8((IntPtr)_bytes) ?? "";
    }
}
