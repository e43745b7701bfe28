using System.IO;
using System.IO.Compression;
using System.Text;

namespace Wingbeat
{
    /// <summary>Reads a bake's EXR, which is always ZIP scanlines of the halves A, B, G and R.</summary>
    static class WingbeatExr
    {
        const int RowsInChunk = 16;

        /// <summary>As RGBA, from the file's last row to its first, which is Unity's order.</summary>
        public static ushort[] Read(string path, int width, int height)
        {
            var halves = new ushort[4 * width * height];
            using (var file = new BinaryReader(File.OpenRead(path), Encoding.ASCII))
            {
                if (file.ReadInt64() != 0x2_01312F76)
                    throw new InvalidDataException($"{path} is not a bake's EXR.");
                while (SkipText(file)) // An attribute's name, and then its type and its value.
                {
                    SkipText(file);
                    file.ReadBytes(file.ReadInt32());
                }
                int chunks = (height + RowsInChunk - 1) / RowsInChunk;
                file.ReadBytes(8 * chunks);
                for (int chunk = 0; chunk < chunks; ++chunk)
                {
                    int top = file.ReadInt32(), rows = System.Math.Min(RowsInChunk, height - top);
                    byte[] bytes = Unpack(file.ReadBytes(file.ReadInt32()), 8 * width * rows);
                    for (int row = top, at = 0; row < top + rows; ++row)
                        for (int channel = 3; channel >= 0; --channel)
                            for (int x = 0; x < width; ++x, at += 2)
                                halves[4 * ((height - 1 - row) * width + x) + channel] =
                                    (ushort)(bytes[at] | bytes[at + 1] << 8);
                }
            }
            return halves;
        }

        // Gives whether there was any.
        static bool SkipText(BinaryReader file)
        {
            int length = 0;
            while (file.ReadByte() != 0)
                ++length;
            return length > 0;
        }

        static byte[] Unpack(byte[] packed, int size)
        {
            if (packed.Length == size) // It would not shrink, so it is stored as it is.
                return packed;
            var deflated = new MemoryStream(packed, 2, packed.Length - 2); // After zlib's header.
            byte[] steps = new BinaryReader(new DeflateStream(deflated, CompressionMode.Decompress)).ReadBytes(size);
            // Each byte is a step from the last, and all the low bytes come before the high ones.
            var bytes = new byte[size];
            for (int i = 0, last = 128; i < size; ++i)
                last = bytes[i < size / 2 ? 2 * i : 2 * i - size + 1] = (byte)(last + steps[i] - 128);
            return bytes;
        }
    }
}
