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
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;

/**
 * Calls a solution as LeetCode does. `calls.rs` has the protocol. The argument names the class.
 *
 * <p>It uses no lambda and no `+` on strings, since their first use slows the JVM's start.
 */
class JudgeDriver {
    // The symbols of `AnswerForm` in `calls.rs`.
    private static final char LIST_FORM = '[';
    private static final char SINGLE_FORM = '=';
    private static final char DESIGN_FORM = '.';

    /** Looking for a cycle costs more than listing the nodes, so it waits for this many. */
    private static final int SUSPICIOUS_LENGTH = 1 << 19;
    /** This is the real stdout, even if the solution replaces `System.out`. */
    private static final PrintStream STDOUT = System.out;
    /** The reply to the current call, so far. */
    private static final StringBuilder REPLY = new StringBuilder();
    /** The constructor or method that each step has named so far. */
    private static final HashMap<String, Target> TARGETS = new HashMap<>();

    /** A constructor or a method, with the types that reflection is slow to give. */
    private record Target(Executable executable, Type[] parameters, Type result) {}

    private static Class<?> solutionClass;
    private static Object instance;

    // The step that is being answered.
    private static char form;
    private static Object[] arguments;
    /** The call's second line. The tool wrote it, so it is well-formed JSON. */
    private static String input;
    private static int position;

    // ---- Calls ----

    public static void main(String[] commandLine) throws Throwable {
        solutionClass = Class.forName(commandLine[0]);
        var lines = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        for (String header = lines.readLine(); header != null; header = lines.readLine()) {
            input = lines.readLine();
            position = 0;
            try {
                answerCall(header);
            } catch (InvocationTargetException thrown) {
                boolean mayReject = System.getenv("PUSHBOX_IS_REFERENCE") != null && form != DESIGN_FORM;
                if (!mayReject || !(thrown.getCause() instanceof AssertionError)) throw thrown.getCause();
                REPLY.append("]\t0\n");
                flush();
            } catch (IllegalArgumentException | ReflectiveOperationException misfit) {
                stop('!', "");
            }
        }
    }

    private static void answerCall(String header) throws Exception {
        long started = System.nanoTime();
        form = header.charAt(0);
        REPLY.append("\u001e=[");
        for (int start = 1; start < header.length(); ) {
            int end = header.indexOf(' ', start);
            if (start > 1) REPLY.append(',');
            answerStep(target(header.substring(start, end)));
            start = end + 1;
        }

        REPLY.append("]\t").append(System.nanoTime() - started).append('\n');
        flush();
    }

    /** Returns what a step such as `put/2` calls, or ends the run if the class has no such. */
    private static Target target(String step) {
        Target target = TARGETS.get(step);
        if (target != null) return target;

        String[] nameAndCount = step.split("/");
        int count = Integer.parseInt(nameAndCount[1]);
        Executable found = find(solutionClass, nameAndCount[0], count);
        if (found == null) stop('!', step);

        // An inner class's hidden first parameter is left out.
        Type[] all = found.getGenericParameterTypes();
        Type[] parameters = Arrays.copyOfRange(all, all.length - count, all.length);
        Type result = found instanceof Method method ? method.getGenericReturnType() : void.class;
        target = new Target(found, parameters, result);
        TARGETS.put(step, target);
        return target;
    }

    private static void answerStep(Target target) throws Exception {
        arguments = new Object[target.parameters.length];
        for (int i = 0; i < arguments.length; i++) {
            position = input.indexOf('\t', position) + 1;
            arguments[i] = read(target.parameters[i]);
        }

        if (target.executable instanceof Method method) {
            writeResult(method.invoke(instance, arguments), target.result, target.parameters);
        } else {
            instance = construct(target.executable, arguments);
            REPLY.append("null");
        }
    }

    /** Writes what a reply says of one method: its result, its first argument, or both. */
    private static void writeResult(Object result, Type type, Type[] parameters) throws Exception {
        boolean hasFirst = arguments.length > 0 && form != DESIGN_FORM;
        if (type == void.class && hasFirst) {
            write(arguments[0], parameters[0]);
            return;
        }
        write(result, type);
        if (result instanceof Integer && hasFirst && form == LIST_FORM) {
            REPLY.append(',');
            write(arguments[0], parameters[0]);
        }
    }

    private static void flush() {
        STDOUT.print(REPLY);
        STDOUT.flush();
        REPLY.setLength(0);
    }

    /** Prints a reply that ends the run. */
    private static void stop(char tag, String text) {
        STDOUT.append('\u001e').append(tag).println(text);
        System.exit(0);
    }

    /** Ends the run, by way of `main`, unless a value fits its type. */
    private static void require(boolean fits) {
        if (!fits) throw new IllegalArgumentException();
    }

    // ---- Reflection ----

    /**
     * Finds the method, or for the name `new` the constructor, that takes `count` arguments. It
     * prefers a public overload, and returns null if there is none at all.
     */
    private static Executable find(Class<?> type, String name, int count) {
        boolean isNew = name.equals("new");
        Executable[] candidates = isNew ? type.getDeclaredConstructors() : type.getDeclaredMethods();
        int parameterCount = isNew && isInner(type) ? count + 1 : count;

        Executable best = null;
        for (Executable candidate : candidates) {
            if (candidate.isSynthetic() || candidate.getParameterCount() != parameterCount) continue;
            if (!isNew && !candidate.getName().equals(name)) continue;
            if (best == null || Modifier.isPublic(candidate.getModifiers())) best = candidate;
        }

        if (best != null) {
            best.trySetAccessible();
            return best;
        }
        if (isNew || type.getSuperclass() == null) return null;
        return find(type.getSuperclass(), name, count);
    }

    /** Tells whether the class's constructors take an outer object as a hidden first argument. */
    private static boolean isInner(Class<?> type) {
        return type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
    }

    /** Calls a constructor, and first makes the outer object if it needs one. */
    private static Object construct(Executable constructor, Object... given) throws Exception {
        require(constructor != null);
        Object[] all = given;
        if (constructor.getParameterCount() > given.length) {
            all = new Object[given.length + 1];
            all[0] = construct(find(constructor.getDeclaringClass().getEnclosingClass(), "new", 0));
            System.arraycopy(given, 0, all, 1, given.length);
        }
        return ((Constructor<?>) constructor).newInstance(all);
    }

    /** Returns the type of the items of a list or an array, or null for any other type. */
    private static Type itemType(Type type) {
        if (type instanceof ParameterizedType list) return list.getActualTypeArguments()[0];
        return type instanceof Class<?> array ? array.getComponentType() : null;
    }

    private static Field field(Type type, String name) throws NoSuchFieldException {
        Field field = ((Class<?>) type).getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    // ---- Trees and linked lists ----

    /**
     * Returns the fields that lead to a node's children, or null if the type is no node. A linked
     * list is a tree whose nodes have one link, so both have one reader and one writer.
     */
    private static Field[] links(Type type) throws NoSuchFieldException {
        String name = type instanceof Class<?> node ? node.getSimpleName() : "";
        if (name.equals("TreeNode")) return new Field[] {field(type, "left"), field(type, "right")};
        if (name.equals("ListNode")) return new Field[] {field(type, "next")};
        return null;
    }

    /** Tells whether a node is among its own ancestors. Shared subtrees make no cycle. */
    private static boolean hasCycle(Object root, Field[] links) throws Exception {
        record Visit(Object node, int depth) {}
        var path = new ArrayList<Object>();
        var onPath = new IdentityHashMap<Object, Object>();
        var stack = new ArrayList<Visit>();
        stack.add(new Visit(root, 0));
        while (!stack.isEmpty()) {
            Visit visit = stack.remove(stack.size() - 1);
            if (visit.node == null) continue;

            while (path.size() > visit.depth) onPath.remove(path.remove(path.size() - 1));
            if (onPath.put(visit.node, visit.node) != null) return true;
            path.add(visit.node);
            for (Field link : links) stack.add(new Visit(link.get(visit.node), visit.depth + 1));
        }
        return false;
    }

    /** Lists the nodes by level, with null for each gap but those at the end. */
    private static ArrayList<Object> levelOrder(Object root, Field[] links) throws Exception {
        var order = new ArrayList<Object>();
        order.add(root);
        for (int i = 0; i < order.size(); i++) {
            if (i == SUSPICIOUS_LENGTH && hasCycle(root, links)) stop('?', "the result has a cycle");
            Object node = order.get(i);
            if (node == null) continue;
            for (Field link : links) order.add(link.get(node));
        }

        while (!order.isEmpty() && order.get(order.size() - 1) == null) {
            order.remove(order.size() - 1);
        }
        return order;
    }

    // ---- Reading JSON ----

    /** Moves past `symbol` if it comes next, and tells whether it did. */
    private static boolean eat(char symbol) {
        if (input.charAt(position) != symbol) return false;
        position++;
        return true;
    }

    /** Moves past `null` if it comes next. No other value starts with its first letter. */
    private static boolean eatNull() {
        if (input.charAt(position) != 'n') return false;
        position += "null".length();
        return true;
    }

    private static Object read(Type type) throws Exception {
        if (type == int.class || type == Integer.class) return Integer.valueOf(readAtom());
        if (type == long.class || type == Long.class) return Long.valueOf(readAtom());
        if (type == double.class || type == Double.class) return Double.valueOf(readAtom());
        if (type == boolean.class || type == Boolean.class) return readBoolean();
        if (type == char.class || type == Character.class) return readCharacter();
        if (type == String.class) return readString();
        if (type instanceof ParameterizedType) return readList(itemType(type));
        if (itemType(type) instanceof Class<?> itemClass) return readArray(itemClass);

        require(links(type) != null);
        return eat('[') ? readNodes((Class<?>) type) : readNodeOfFirstArgument(type);
    }

    /** Reads the text of a number, `true` or `false`. */
    private static String readAtom() {
        int start = position;
        while (input.charAt(position) != ',' && input.charAt(position) != ']') position++;
        return input.substring(start, position);
    }

    private static boolean readBoolean() {
        String atom = readAtom();
        require(atom.equals("true") || atom.equals("false"));
        return atom.equals("true");
    }

    private static char readCharacter() {
        String text = readString();
        require(text.length() == 1);
        return text.charAt(0);
    }

    private static String readString() {
        var text = new StringBuilder();
        require(eat('"'));
        while (!eat('"')) {
            if (!eat('\\')) {
                text.append(input.charAt(position++));
            } else if (eat('u')) {
                text.append((char) Integer.parseInt(input, position, position + 4, 16));
                position += 4;
            } else if (eat('n')) {
                text.append('\n');
            } else {
                text.append(input.charAt(position++));
            }
        }
        return text.toString();
    }

    private static ArrayList<Object> readList(Type itemType) throws Exception {
        var items = new ArrayList<Object>();
        require(eat('['));
        while (!eat(']')) {
            items.add(read(itemType));
            eat(',');
        }
        return items;
    }

    private static Object readArray(Class<?> itemClass) throws Exception {
        ArrayList<Object> items = readList(itemClass);
        Object array = Array.newInstance(itemClass, items.size());
        if (array instanceof int[] numbers) { // Reflection is slow, so the commonest avoids it.
            for (int i = 0; i < numbers.length; i++) numbers[i] = (Integer) items.get(i);
        } else {
            for (int i = 0; i < items.size(); i++) Array.set(array, i, items.get(i));
        }
        return array;
    }

    /** Builds a tree or a linked list from its values in level order, which follow a `[`. */
    private static Object readNodes(Class<?> type) throws Exception {
        Field[] links = links(type);
        Class<?> valueType = field(type, "val").getType();
        Executable constructor = find(type, "new", 1);

        var nodes = new ArrayList<Object>();
        // The items after the root fill the nodes' links in order. `place` counts those links.
        for (int place = -1; !eat(']'); place++) {
            if (!eatNull()) {
                Object node = construct(constructor, read(valueType));
                require(place < nodes.size() * links.length);
                if (place >= 0) {
                    Object parent = nodes.get(place / links.length);
                    links[place % links.length].set(parent, node);
                }
                nodes.add(node);
            }
            eat(',');
        }
        return nodes.isEmpty() ? null : nodes.get(0);
    }

    /** Reads a single value, and returns the node of the first argument that holds it. */
    private static Object readNodeOfFirstArgument(Type type) throws Exception {
        Field value = field(type, "val");
        Object wanted = read(value.getType());
        for (Object node : levelOrder(arguments[0], links(type))) {
            if (node != null && value.get(node).equals(wanted)) return node;
        }
        throw new IllegalArgumentException();
    }

    // ---- Writing JSON ----

    /** Writes a value. Its declared type tells an empty tree from `null`. */
    private static void write(Object value, Type type) throws Exception {
        if (value instanceof Integer number) {
            REPLY.append(number.intValue());
        } else if (value instanceof Number || value instanceof Boolean) {
            REPLY.append(value);
        } else if (value instanceof String || value instanceof Character) {
            writeString(value.toString());
        } else if (value instanceof Collection<?> items) {
            writeArray(items.toArray(), itemType(type));
        } else if (value != null && value.getClass().isArray()) {
            writeArray(value, itemType(type));
        } else if (type != void.class && links(type) != null) {
            writeNodes(value, type);
        } else {
            require(value == null);
            REPLY.append("null");
        }
    }

    /** Writes a string in ASCII, so that the encoding of stdout does not matter. */
    private static void writeString(String text) {
        REPLY.append('"');
        for (char letter : text.toCharArray()) {
            if (letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\') {
                REPLY.append(letter);
            } else {
                String fourDigits = Integer.toHexString(0x10000 | letter).substring(1);
                REPLY.append("\\u").append(fourDigits);
            }
        }
        REPLY.append('"');
    }

    private static void writeArray(Object array, Type itemType) throws Exception {
        REPLY.append('[');
        for (int i = 0; i < Array.getLength(array); i++) {
            if (i > 0) REPLY.append(',');
            if (array instanceof int[] numbers) {
                REPLY.append(numbers[i]);
            } else {
                write(array instanceof Object[] items ? items[i] : Array.get(array, i), itemType);
            }
        }
        REPLY.append(']');
    }

    private static void writeNodes(Object root, Type type) throws Exception {
        Field value = field(type, "val");
        var values = new ArrayList<Object>();
        for (Object node : levelOrder(root, links(type))) {
            values.add(node == null ? null : value.get(node));
        }

        if (form == SINGLE_FORM) {
            write(values.isEmpty() ? null : values.get(0), value.getType());
        } else {
            writeArray(values.toArray(), value.getType());
        }
    }
}
