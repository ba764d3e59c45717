using System;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace SunderTests
{
    /// <summary>Runs each public method of Tests. A framework would need a NuGet server.</summary>
    internal static class Runner
    {
        /// <summary>The stem of the files that record_log.cpp has written.</summary>
        internal static string Level { get; private set; }

        internal static void Expect(bool condition, object found = null, [CallerLineNumber] int line = 0)
        {
            if (!condition) throw new InvalidOperationException($"line {line} does not hold; found {found}");
        }

        internal static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T exception)
            {
                return exception;
            }
            throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
        }

        private static int Main(string[] arguments)
        {
            Level = arguments[0];
            MethodInfo[] tests = typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static);
            int failed = 0;
            foreach (MethodInfo test in tests)
            {
                try
                {
                    test.Invoke(null, null);
                }
                catch (TargetInvocationException exception)
                {
                    Console.WriteLine($"{test.Name}: {exception.InnerException}");
                    ++failed;
                }
            }
            Console.WriteLine($"{tests.Length - failed} passed, {failed} failed");
            return failed == 0 && tests.Length > 0 ? 0 : 1;
        }
    }
}
