// Each import is by name, since a class of the solution's would hide one that came by `*`.
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;

/** Calls a solution as LeetCode does. `calls.rs` has the protocol. The argument names the class. */
class JudgeDriver {
    private static final PrintStream STDOUT = System.out;
    private static final StringBuilder REPLIES = new StringBuilder();
    // The step.
    private static char form;
    private static Object[] arguments;
    private static String input;
    private static int at;

    public static void main(String[] words) throws Throwable {
        Class<?> solution = Class.forName(words[0]);
        var lines = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        var found = new HashMap<String, Executable>();
        Object object = null;
        for (String header; (header = lines.readLine()) != null; ) {
            long started = System.nanoTime();
            String[] parts = header.split(" ");
            form = parts[2].charAt(0);
            arguments = new Object[Integer.parseInt(parts[1])];
            if (!found.containsKey(header)) found.put(header, find(solution, parts[0], arguments.length));
            Executable target = found.get(header);
            if (target == null) stop('!', header);
            Type[] types = target.getGenericParameterTypes();
            try {
                for (int i = 0; i < arguments.length; i++) {
                    input = lines.readLine().concat("\n");
                    at = 0;
                    arguments[i] = read(types[types.length - arguments.length + i]);
                }
                if (target instanceof Method method) {
                    Object result = method.invoke(object, arguments);
                    reply(started, result, method.getGenericReturnType(), types);
                } else {
                    object = construct(target, arguments);
                    reply(started, null, void.class, types);
                }
            } catch (InvocationTargetException thrown) {
                throw thrown.getCause();
            } catch (IllegalArgumentException | ReflectiveOperationException misfit) {
                stop('!', "");
            }
            if (REPLIES.length() > 1 << 16) flush();
        }
        flush();
    }

    private static void reply(long started, Object result, Type type, Type[] parameters) throws Exception {
        REPLIES.append("\u001e=").append(System.nanoTime() - started).append('\t');
        boolean isInPlace = type == void.class && form != '.' && arguments.length > 0;
        if (!isInPlace) write(result, type);
        boolean isCount = result instanceof Integer && form == '[' && arguments.length > 0;
        if (isCount) REPLIES.append('\t');
        if (isInPlace || isCount) write(arguments[0], parameters[0]);
        REPLIES.append('\n');
    }

    private static void flush() {
        STDOUT.print(REPLIES);
        STDOUT.flush();
        REPLIES.setLength(0);
    }

    private static void stop(char tag, String text) {
        STDOUT.append('\u001e').append(tag).println(text);
        System.exit(0);
    }

    /** An inner class's constructor takes the outer object first. */
    private static int hiddenParameters(Class<?> type) {
        return type.isMemberClass() && !Modifier.isStatic(type.getModifiers()) ? 1 : 0;
    }

    /** Of overloads, a public one. `null` if none takes that many arguments. */
    private static Executable find(Class<?> type, String name, int count) {
        boolean isNew = name.equals("new");
        Executable best = null;
        for (Executable each : isNew ? type.getDeclaredConstructors() : type.getDeclaredMethods()) {
            boolean isNamed = !each.isSynthetic() && (isNew || each.getName().equals(name));
            boolean fits = each.getParameterCount() == count + (isNew ? hiddenParameters(type) : 0);
            if (isNamed && fits && (best == null || Modifier.isPublic(each.getModifiers()))) best = each;
        }
        if (best != null) best.trySetAccessible();
        boolean mayBeInherited = best == null && !isNew && type.getSuperclass() != null;
        return mayBeInherited ? find(type.getSuperclass(), name, count) : best;
    }

    private static Object construct(Executable constructor, Object... given) throws Exception {
        require(constructor != null);
        Class<?> type = constructor.getDeclaringClass();
        var all = new Object[constructor.getParameterCount()];
        System.arraycopy(given, 0, all, hiddenParameters(type), given.length);
        if (hiddenParameters(type) > 0) all[0] = construct(find(type.getEnclosingClass(), "new", 0));
        return ((Constructor<?>) constructor).newInstance(all);
    }

    /** A linked list is a tree whose nodes have one link, so both have one reader and one writer. */
    private static Field[] links(Type type) throws NoSuchFieldException {
        String name = type instanceof Class<?> node ? node.getSimpleName() : "";
        if (name.equals("TreeNode")) return new Field[] {field(type, "left"), field(type, "right")};
        return name.equals("ListNode") ? new Field[] {field(type, "next")} : null;
    }

    private static Field field(Type type, String name) throws NoSuchFieldException {
        Field field = ((Class<?>) type).getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    /** Its nodes and its gaps by level, with no gap at the end. */
    private static ArrayList<Object> levelOrder(Object root, Field[] links) throws IllegalAccessException {
        var order = new ArrayList<Object>();
        var parents = new ArrayList<Integer>();
        var seen = new IdentityHashMap<Object, Object>();
        order.add(root);
        parents.add(0);
        for (int i = 0; i < order.size(); i++) {
            Object node = order.get(i);
            if (node == null) continue;
            // Subtrees may be shared, so only a node among its own ancestors is a cycle.
            for (int up = seen.put(node, node) == null ? 0 : i; up > 0; ) {
                up = parents.get(up);
                if (order.get(up) == node) stop('?', "the result has a cycle");
            }
            for (Field link : links) {
                order.add(link.get(node));
                parents.add(i);
            }
        }
        while (!order.isEmpty() && order.get(order.size() - 1) == null) order.remove(order.size() - 1);
        return order;
    }

    private static boolean eat(char symbol) {
        boolean isNext = input.charAt(at) == symbol;
        if (isNext) at++;
        return isNext;
    }

    private static void require(boolean fits) {
        if (!fits) throw new IllegalArgumentException();
    }

    private static Type itemType(Type type) {
        if (type instanceof ParameterizedType list) return list.getActualTypeArguments()[0];
        return type instanceof Class<?> array ? array.getComponentType() : null;
    }

    private static Object read(Type type) throws Exception {
        if (itemType(type) != null) {
            var items = new ArrayList<Object>();
            for (require(eat('[')); !eat(']'); eat(',')) items.add(read(itemType(type)));
            if (!(type instanceof Class<?> array)) return items;
            Object copy = Array.newInstance(array.getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) Array.set(copy, i, items.get(i));
            return copy;
        } else if (type == String.class) {
            return readString();
        } else if (type == char.class || type == Character.class) {
            String text = readString();
            require(text.length() == 1);
            return text.charAt(0);
        } else if (links(type) != null) {
            return readNodes((Class<?>) type, links(type), field(type, "val"));
        }
        int start = at;
        while (",]\n".indexOf(input.charAt(at)) < 0) at++;
        String atom = input.substring(start, at);
        if (type == int.class || type == Integer.class) return Integer.valueOf(atom);
        if (type == long.class || type == Long.class) return Long.valueOf(atom);
        if (type == double.class || type == Double.class) return Double.valueOf(atom);
        require(type == boolean.class || type == Boolean.class);
        require(atom.equals("true") || atom.equals("false"));
        return Boolean.valueOf(atom);
    }

    private static Object readNodes(Class<?> type, Field[] links, Field value) throws Exception {
        if (!eat('[')) { // The value of one of the first argument's nodes.
            Object wanted = read(value.getType());
            for (Object node : levelOrder(arguments[0], links)) {
                if (node != null && value.get(node).equals(wanted)) return node;
            }
            require(false);
        }
        var constructor = find(type, "new", 1);
        var nodes = new ArrayList<Object>();
        for (int place = 0; !eat(']'); eat(','), place++) {
            if (eat('n') && eat('u') && eat('l') && eat('l')) continue;
            Object node = construct(constructor, read(value.getType()));
            require(place <= nodes.size() * links.length);
            if (place > 0) links[(place - 1) % links.length].set(nodes.get((place - 1) / links.length), node);
            nodes.add(node);
        }
        return nodes.isEmpty() ? null : nodes.get(0);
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

    private static void write(Object value, Type type) throws Exception {
        if (value instanceof Number || value instanceof Boolean) {
            REPLIES.append(value);
        } else if (value instanceof String || value instanceof Character) {
            REPLIES.append('"');
            for (char letter : value.toString().toCharArray()) {
                boolean isPlain = letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
                if (isPlain) REPLIES.append(letter);
                else REPLIES.append("\\u").append(Integer.toHexString(0x10000 | letter), 1, 5);
            }
            REPLIES.append('"');
        } else if (value instanceof Collection<?> items) {
            write(items.toArray(), type);
        } else if (value != null && value.getClass().isArray()) {
            REPLIES.append('[');
            for (int i = 0; i < Array.getLength(value); i++) {
                if (i > 0) REPLIES.append(',');
                write(Array.get(value, i), itemType(type));
            }
            REPLIES.append(']');
        } else if (links(type) != null) {
            Field field = field(type, "val");
            var values = new ArrayList<Object>();
            for (Object node : levelOrder(value, links(type))) {
                values.add(node == null ? null : field.get(node));
            }
            write(form != '=' ? values : value == null ? null : values.get(0), null);
        } else {
            require(value == null);
            REPLIES.append("null");
        }
    }
}
