// Prints what scripts_test.py checks of the adapter's code that needs no engine.
using System;
using System.Globalization;
using System.IO;
using Wingbeat;

static class Checks
{
    static void Main(string[] words)
    {
        // The inputs of tier_cases.txt, one case a line.
        for (string line; (line = Console.ReadLine()) != null;)
        {
            float[] n = Array.ConvertAll(line.Split(), word => float.Parse(word, CultureInfo.InvariantCulture));
            float open = WingbeatTiers.MovingShutter(n[0], n[1]);
            WingbeatTiers tiers = WingbeatTiers.Choose(open, WingbeatTiers.PixelsPerMetre(n[2], n[3]), n[4], n[5], n[6]);
            float lead = tiers.copies > 0 ? tiers.Lead(0, open, n[7]) : 0;
            Console.WriteLine(FormattableString.Invariant($"{tiers.copies} {tiers.blur} {lead}"));
        }
        Console.WriteLine(WingbeatManifest.Flatten(File.ReadAllText(words[0])));
    }
}
