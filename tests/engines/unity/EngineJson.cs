// Stands in for JsonUtility. As there, a null becomes an empty object, and an array of arrays is not read.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;

namespace UnityEngine
{
    public static class JsonUtility
    {
        public static T FromJson<T>(string json)
        {
            var tokens = Regex.Matches(json, @"""(\\.|[^""\\])*""|[-+.\w]+|[\[\]{}]").Cast<Match>();
            if (!json.StartsWith("{"))
                throw new ArgumentException("JSON parse error.");
            return (T)Read(new Queue<string>(tokens.Select(token => token.Value)), typeof(T));
        }

        public static string ToJson(object value) =>
            value is IConvertible ? value.ToString() :
            value is Array array ? string.Join(",", array.Cast<object>().Select(ToJson)) :
            string.Join(",", value.GetType().GetFields().Select(field => ToJson(field.GetValue(value))));

        // With no type, it only skips the value.
        static object Read(Queue<string> tokens, Type type)
        {
            string token = tokens.Dequeue();
            if (token == "[")
            {
                var items = new System.Collections.ArrayList();
                while (tokens.Peek() != "]")
                    items.Add(Read(tokens, type?.GetElementType()));
                tokens.Dequeue();
                return type == null ? null : items.ToArray(type.GetElementType());
            }
            if (token != "{" && token != "null")
                return type == null ? null : Convert.ChangeType(
                    token[0] == '"' ? Regex.Unescape(token.Substring(1, token.Length - 2)) : token, type,
                    CultureInfo.InvariantCulture);
            object filled = type == null ? null : Activator.CreateInstance(type, true);
            for (string key; token == "{" && (key = tokens.Dequeue()) != "}";)
            {
                FieldInfo field = type?.GetField(key.Trim('"'));
                object value = Read(tokens, field?.FieldType);
                field?.SetValue(filled, value);
            }
            return filled;
        }
    }
}
