using System;
using System.Linq;
using System.Reflection;

// Runs each public method of each class whose name ends in Tests. It needs no package, and so no network.
var tests = Assembly.GetExecutingAssembly().GetTypes()
    .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
    .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
    .ToList();
int failures = 0;
foreach (var test in tests)
{
    try
    {
        test.Invoke(null, null);
    }
    catch (TargetInvocationException failure)
    {
        Console.WriteLine($"{test.Name} failed: {failure.InnerException}");
        failures++;
    }
}
Console.WriteLine($"{tests.Count - failures} of {tests.Count} tests passed");
return failures == 0 && tests.Count > 0 ? 0 : 1;
