import java.io.*;
import java.math.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

/** Calls a solution as LeetCode does. `wrap.rs` has the protocol. */
class JudgeDriver {
    private static String input;
    private static int at;

    public static void main(String[] words) throws Throwable {
        java.lang.reflect.Method entry = null;
        for (var method : Solution.class.getDeclaredMethods()) {
            boolean fits = method.getParameterCount() == Integer.parseInt(words[1]);
            boolean isPublic = java.lang.reflect.Modifier.isPublic(method.getModifiers());
            if (fits && method.getName().equals(words[0]) && (entry == null || isPublic)) entry = method;
        }
        entry.setAccessible(true);
        input = new String(System.in.readAllBytes(), "UTF-8");
        PrintStream stdout = System.out;
        var results = new StringBuilder("\u001e=");
        var types = entry.getGenericParameterTypes();
        while (at < input.length()) {
            var arguments = new Object[types.length];
            try {
                for (int i = 0; i < types.length; i++) {
                    arguments[i] = read(types[i]);
                    require(eat('\n'));
                }
            } catch (IllegalArgumentException misfit) {
                stdout.println("\u001e!");
                return;
            }
            try {
                write(entry.invoke(new Solution(), arguments), results);
            } catch (java.lang.reflect.InvocationTargetException thrown) {
                throw thrown.getCause();
            }
            results.append('\n');
        }
        stdout.write(results.append('\u001e').toString().getBytes("UTF-8"));
        stdout.flush();
    }

    private static boolean eat(char symbol) {
        boolean isNext = input.charAt(at) == symbol;
        if (isNext) at++;
        return isNext;
    }

    private static void require(boolean fits) {
        if (!fits) throw new IllegalArgumentException();
    }

    private static Object read(java.lang.reflect.Type type) {
        if (type instanceof java.lang.reflect.ParameterizedType list) {
            return readList(list.getActualTypeArguments()[0]);
        } else if (type instanceof Class<?> array && array.isArray()) {
            var items = readList(array.getComponentType());
            Object copy = java.lang.reflect.Array.newInstance(array.getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) java.lang.reflect.Array.set(copy, i, items.get(i));
            return copy;
        } else if (type == String.class) {
            return readString();
        } else if (type == char.class || type == Character.class) {
            String text = readString();
            require(text.length() == 1);
            return text.charAt(0);
        }
        int start = at;
        while (",]\n".indexOf(input.charAt(at)) < 0) at++;
        String atom = input.substring(start, at);
        if (type == int.class || type == Integer.class) return Integer.valueOf(atom);
        if (type == long.class || type == Long.class) return Long.valueOf(atom);
        if (type == double.class || type == Double.class) return Double.valueOf(atom);
        require((type == boolean.class || type == Boolean.class) && atom.matches("true|false"));
        return Boolean.valueOf(atom);
    }

    private static ArrayList<Object> readList(java.lang.reflect.Type itemType) {
        var items = new ArrayList<Object>();
        for (require(eat('[')); !eat(']'); eat(',')) items.add(read(itemType));
        return items;
    }

    private static String readString() {
        var text = new StringBuilder();
        require(eat('"'));
        while (!eat('"')) {
            if (!eat('\\')) {
                text.append(input.charAt(at++));
            } else if (eat('u')) {
                text.append((char) Integer.parseInt(input, at, at + 4, 16));
                at += 4;
            } else {
                text.append(eat('n') ? '\n' : input.charAt(at++));
            }
        }
        return text.toString();
    }

    private static void write(Object value, StringBuilder to) {
        if (value instanceof String || value instanceof Character) {
            to.append('"');
            for (char letter : value.toString().toCharArray()) {
                boolean isPlain = letter >= ' ' && letter != '"' && letter != '\\';
                to.append(isPlain ? String.valueOf(letter) : String.format("\\u%04x", (int) letter));
            }
            to.append('"');
        } else if (value instanceof Collection<?> items) {
            write(items.toArray(), to);
        } else if (value != null && value.getClass().isArray()) {
            to.append('[');
            for (int i = 0; i < java.lang.reflect.Array.getLength(value); i++) {
                write(java.lang.reflect.Array.get(value, i), to.append(i > 0 ? "," : ""));
            }
            to.append(']');
        } else {
            to.append(value);
        }
    }
}

record Pair<K, V>(K getKey, V getValue) {}
