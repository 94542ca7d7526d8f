// Calls a solution as LeetCode does. `calls.rs` has the protocol. The standard headers stand above
// this text. Below it stand the solution, and a `main` that names its methods.
//
// C++ has no reflection, so the compiler finds the types: a method is called with `Argument`
// objects, each of which converts itself to whatever its parameter is.
//
// Calls within the driver say `judge_driver::` wherever an argument may be of the user's type, so
// that a function of the user's with the same name is never chosen.
using namespace std;

// `own_nodes.rs` defines these macros where the solution has its own node.
#ifndef JUDGE_OWN_TREENODE
struct TreeNode {
    int val;
    TreeNode *left, *right;
    TreeNode(int val = 0, TreeNode *left = nullptr, TreeNode *right = nullptr)
        : val(val), left(left), right(right) {}
};
#endif

#ifndef JUDGE_OWN_LISTNODE
struct ListNode {
    int val;
    ListNode *next;
    ListNode(int val = 0, ListNode *next = nullptr) : val(val), next(next) {}
};
#endif

namespace judge_driver {

constexpr size_t MAX_ARGUMENTS = 10;
// The replies to plain calls are printed once they fill this many bytes.
constexpr size_t FLUSH_BYTES = 1 << 16;
// Looking for a cycle costs more than listing the nodes, so it waits until the list is this long.
constexpr size_t SUSPICIOUS_LENGTH = 1 << 19;

// The symbols of `AnswerForm` in `calls.rs`.
constexpr char LIST_FORM = '[';
constexpr char SINGLE_FORM = '=';
constexpr char DESIGN_FORM = '.';

// The step that is being answered.
struct Step {
    string_view name;
    size_t argument_count;
    const char *arguments[MAX_ARGUMENTS]; // Each points to the start of its JSON.
    char form;
} step;

// The replies that have not been printed yet.
string replies;

// Adds to the replies. Every build compiles this driver, and one copy of this takes it less time.
[[gnu::noinline]] void put(string_view text) { replies.append(text.data(), text.size()); }

// Prints a reply that ends the run.
[[noreturn]] void stop(char tag, const char *text) {
    printf("\x1e%c%s\n", tag, text);
    exit(0);
}

// Ends the run unless a value fits its type.
void require(bool fits) {
    if (!fits) stop('!', "");
}

// ---- Trees and linked lists ----

// Returns the addresses of a node's links. A linked list is a tree whose nodes have one link, so
// both have one reader and one writer.
template <class Node> auto links(Node *node) -> decltype(array{&node->left, &node->right}) {
    return {&node->left, &node->right};
}

template <class Node> auto links(Node *node) -> decltype(array{&node->next}) {
    return {&node->next};
}

// Tells whether a class has the name of one of LeetCode's nodes, in whichever namespace.
template <class Class> constexpr bool is_named_like_a_node() {
    string_view signature = __PRETTY_FUNCTION__;
    for (string_view name : {" TreeNode]", ":TreeNode]", " ListNode]", ":ListNode]"}) {
        if (signature.find(name) != string_view::npos) return true;
    }
    return false;
}

// Tells whether T points to one of LeetCode's nodes. The name alone does not tell, since a user's
// helper may have a node's name and other fields.
template <class T, class = void> constexpr bool is_node = false;
template <class Node>
constexpr bool is_node<
    Node *, void_t<decltype(judge_driver::links(new Node{0})), decltype(declval<Node>().val)>> =
    is_named_like_a_node<Node>();

// Tells whether a case can give a value of type T: a number, a node, or a container or pair of such.
template <class T, class = void> constexpr bool is_value = is_arithmetic_v<T> || is_node<T>;
template <class T>
constexpr bool is_value<T, void_t<typename T::value_type, typename T::iterator>> =
    is_value<typename T::value_type>;
// A map's items have a constant key, and cannot be read.
template <class First, class Second>
constexpr bool is_value<pair<First, Second>> =
    !is_const_v<First> && is_value<First> && is_value<Second>;

// Tells whether a node is among its own ancestors. Subtrees that are only shared make no cycle.
template <class Node> bool has_cycle(Node *root) {
    vector<void *> path;
    unordered_set<void *> on_path;
    vector<pair<Node *, size_t>> stack{{root, 0}};
    while (!stack.empty()) {
        auto [node, depth] = stack.back();
        stack.pop_back();
        if (!node) continue;

        for (; path.size() > depth; path.pop_back()) on_path.erase(path.back());
        if (!on_path.insert(node).second) return true;
        path.push_back(node);
        for (Node **link : judge_driver::links(node)) stack.push_back({*link, depth + 1});
    }
    return false;
}

// Lists the nodes by level, with a null pointer for each gap but those at the end.
template <class Node> vector<Node *> level_order(Node *root) {
    vector<Node *> order{root};
    for (size_t index = 0; index < order.size(); index++) {
        if (index == SUSPICIOUS_LENGTH && judge_driver::has_cycle(root)) {
            stop('?', "the result has a cycle");
        }
        if (!order[index]) continue;
        for (Node **link : judge_driver::links(order[index])) order.push_back(*link);
    }

    while (!order.empty() && !order.back()) order.pop_back();
    return order;
}

// ---- Writing JSON ----

template <class T> void write(const T &value);
template <class First, class Second> void write(const pair<First, Second> &both);

template <class Number> void write_formatted(const char *format, Number number) {
    char text[32];
    snprintf(text, sizeof text, format, number);
    put(text);
}

// This is quicker to run than `snprintf`, and quicker to compile than `to_chars`.
[[gnu::noinline]] void write_digits(unsigned long long number) {
    char text[32];
    char *start = end(text);
    do {
        *--start = char('0' + number % 10);
        number /= 10;
    } while (number > 0);
    put({start, size_t(end(text) - start)});
}

template <class Integer> void write_integer(Integer number) {
    if constexpr (is_signed_v<Integer>) {
        if (number < 0) {
            put("-");
            write_digits(0ULL - number);
            return;
        }
    }
    write_digits(number);
}

inline void write_string(string_view text) {
    put("\"");
    size_t written = 0;
    for (size_t index = 0; index < text.size(); index++) {
        unsigned char letter = text[index];
        if (letter >= ' ' && letter != '"' && letter != '\\') continue;
        put(text.substr(written, index - written));
        write_formatted("\\u%04x", letter);
        written = index + 1;
    }
    put(text.substr(written));
    put("\"");
}

template <class Items, class Write> void write_list(const Items &items, Write write_item) {
    put("[");
    for (const typename Items::value_type &item : items) {
        if (replies.back() != '[') put(",");
        write_item(item);
    }
    put("]");
}

template <class Node> void write_node_value(Node *node) {
    if (node) {
        judge_driver::write(node->val);
    } else {
        put("null");
    }
}

template <class Node> void write_nodes(Node *root) {
    if (step.form == SINGLE_FORM) {
        judge_driver::write_node_value(root);
    } else {
        write_list(judge_driver::level_order(root), write_node_value<Node>);
    }
}

template <class T> void write(const T &value) {
    if constexpr (is_same_v<T, string> || is_same_v<T, string_view>) {
        write_string(value);
    } else if constexpr (is_same_v<T, char>) {
        write_string({&value, 1});
    } else if constexpr (is_same_v<T, bool>) {
        put(value ? "true" : "false");
    } else if constexpr (is_floating_point_v<T>) {
        write_formatted("%.17g", double(value));
    } else if constexpr (is_integral_v<T>) {
        write_integer(conditional_t<is_signed_v<T>, long long, unsigned long long>(value));
    } else if constexpr (is_node<T>) {
        judge_driver::write_nodes(value);
    } else if constexpr (is_value<T>) {
        write_list(value, [](const auto &item) { judge_driver::write(item); });
    } else {
        require(false);
    }
}

template <class First, class Second> void write(const pair<First, Second> &both) {
    put("[");
    judge_driver::write(both.first);
    put(",");
    judge_driver::write(both.second);
    put("]");
}

// ---- Reading JSON ----

// The strings that the current call's `string_view` arguments point into.
forward_list<string> viewed_strings;

template <class T> T &argument(size_t index);

// Tells whether a container keeps its items in the order of a JSON list, and so can be read.
template <class T, class = void> constexpr bool has_push_back = false;
template <class T>
constexpr bool has_push_back<
    T, void_t<decltype(declval<T>().push_back(declval<typename T::value_type>()))>> = true;

// Reads one argument. The tool wrote its JSON, so it is well formed.
struct Reader {
    const char *next;

    // Moves past `symbol` if it comes next, and tells whether it did.
    bool eat(char symbol) {
        if (*next != symbol) return false;
        next++;
        return true;
    }

    // Moves past `null` if it comes next. No other value starts with its first letter.
    bool eat_null() {
        if (*next != 'n') return false;
        next += strlen("null");
        return true;
    }

    void read(string &text) {
        require(eat('"'));
        while (!eat('"')) {
            if (!eat('\\')) {
                const char *start = next;
                while (*next != '"' && *next != '\\') next++;
                text.append(start, next - start);
            } else if (eat('u')) { // Only control characters come as `\u00XX`.
                text += char(strtol(string(next, 4).c_str(), nullptr, 16));
                next += 4;
            } else if (eat('n')) {
                text += '\n';
            } else {
                text += *next++;
            }
        }
    }

    void read(string_view &view) {
        read(viewed_strings.emplace_front());
        view = viewed_strings.front();
    }

    template <class First, class Second> void read(pair<First, Second> &both) {
        require(eat('['));
        read(both.first);
        require(eat(','));
        read(both.second);
        require(eat(']'));
    }

    void read(char &letter) {
        string text;
        read(text);
        require(text.size() == 1);
        letter = text[0];
    }

    void read(bool &value) {
        require(*next == 't' || *next == 'f');
        value = *next == 't';
        next += strlen(value ? "true" : "false");
    }

    template <class T> void read(T &value) {
        if constexpr (is_arithmetic_v<T>) {
            read_number(value);
        } else if constexpr (is_node<T>) {
            value = eat('[') ? read_nodes<remove_pointer_t<T>>() : read_node_of_first_argument<T>();
        } else {
            read_list(value);
        }
    }

    template <class Number> void read_number(Number &value) {
        if constexpr (is_integral_v<Number>) {
            // This is the quick way for digits alone. The slow one below also takes `2.0`.
            constexpr int MAX_DIGITS = 18; // So many fit in a `long long`.
            bool is_negative = *next == '-';
            const char *digits = next + is_negative;
            const char *digits_end = digits;
            long long whole = 0;
            while (*digits_end >= '0' && *digits_end <= '9' && digits_end - digits < MAX_DIGITS) {
                whole = whole * 10 + (*digits_end++ - '0');
            }
            if (digits_end > digits && (*digits_end == ',' || *digits_end == ']')) {
                if (is_negative) whole = -whole;
                value = Number(whole);
                require((long long)value == whole && (is_signed_v<Number> || whole >= 0));
                next = digits_end;
                return;
            }
        }

        char *end;
        long double exact = strtold(next, &end);
        require(end != next);
        if constexpr (is_integral_v<Number>) {
            value = Number(strtoll(next, nullptr, 10));
            require(value == exact);
        } else {
            value = Number(exact);
        }
        next = end;
    }

    template <class Items> void read_list(Items &items) {
        require(eat('['));
        while (!eat(']')) {
            if constexpr (has_push_back<Items>) {
                typename Items::value_type item{};
                read(item);
                items.push_back(std::move(item));
                eat(',');
            } else {
                require(false);
            }
        }
    }

    // Builds a tree or a linked list from its values in level order, which follow a `[`.
    template <class Node> Node *read_nodes() {
        Node *root = nullptr;
        vector<Node **> places{&root}; // The links that the list's items fill, in order.
        for (size_t index = 0; !eat(']'); index++) {
            if (!eat_null()) {
                int value;
                read(value);
                require(index < places.size());

                Node *node = new Node{0};
                node->val = value;
                *places[index] = node;
                for (Node **link : judge_driver::links(node)) {
                    *link = nullptr;
                    places.push_back(link);
                }
            }
            eat(',');
        }
        return root;
    }

    // Reads a single value, and returns the node of the first argument that holds it.
    template <class Pointer> Pointer read_node_of_first_argument() {
        int value;
        read(value);
        require(step.arguments[0][0] == '[');
        for (Pointer node : judge_driver::level_order(argument<Pointer>(0))) {
            if (node && node->val == value) return node;
        }
        stop('!', "");
    }
};

// ---- Arguments ----

// Points to an argument that has been read, whatever its type.
struct Held {
    const void *value;
    void (*write)(const void *value);
} held[MAX_ARGUMENTS];

template <class T> void write_held(const void *value) {
    judge_driver::write(*static_cast<const T *>(value));
}

// Returns an argument of the step, and reads it if this is its first use.
template <class T> T &argument(size_t index) {
    // A constructor's arguments have their own places, since the object may keep references.
    static T for_constructor[MAX_ARGUMENTS];
    static T for_method[MAX_ARGUMENTS];
    T &value = step.name == "new" ? for_constructor[index] : for_method[index];

    if (!held[index].value) {
        value = T{};
        Reader{step.arguments[index]}.read(value);
        held[index] = {&value, write_held<T>};
    }
    require(held[index].value == &value);
    return value;
}

// Stands for an argument, and converts itself to whichever type the method takes in its place.
struct Argument {
    size_t index;

    template <class T, class = enable_if_t<is_value<remove_const_t<T>>>> operator T &() const {
        return argument<remove_const_t<T>>(index);
    }
};

// ---- Calls ----

// Replies for a method that returns nothing, and so may have worked in place.
inline void reply_without_result() {
    if (step.form != DESIGN_FORM && held[0].value) {
        held[0].write(held[0].value);
    } else {
        put("null");
    }
}

template <class Result> void reply(const Result &result) {
    judge_driver::write(result);
    bool is_count = is_integral_v<Result> && !is_same_v<Result, bool> && !is_same_v<Result, char>;
    if (is_count && step.form == LIST_FORM && held[0].value) {
        put(",");
        held[0].write(held[0].value);
    }
}

// Calls `method` with the step's arguments, and replies. Returns false if it takes no such
// arguments. Each level of the recursion adds one `Argument`, until there are enough.
template <class Method, class... Given> bool call(Method method, Given... given) {
    if (sizeof...(Given) < step.argument_count) {
        if constexpr (sizeof...(Given) < MAX_ARGUMENTS) {
            return judge_driver::call(method, given..., Argument{sizeof...(Given)});
        }
    } else if constexpr (is_invocable_v<Method, Given &...>) {
        if constexpr (is_void_v<invoke_result_t<Method, Given &...>>) {
            method(given...);
            reply_without_result();
        } else {
            judge_driver::reply(method(given...));
        }
        return true;
    }
    return false;
}

// Calls the overload of `method` whose parameters are those of the second argument.
template <class Method, class... Parameters>
bool call_overload(Method method, void (*)(Parameters...)) {
    return judge_driver::call([&](decay_t<Parameters> &...given) { return method(given...); });
}

// Reads a line with its end. Returns false at the end of the input.
bool read_line(string &line) {
    static char block[1 << 16];
    line.clear();
    while (line.empty() || line.back() != '\n') {
        if (!fgets(block, sizeof block, stdin)) return false;
        line += block;
    }
    return true;
}

void flush_replies() {
    fputs(replies.c_str(), stdout);
    fflush(stdout);
    replies.clear();
}

// Tells whether the step calls the method of this name.
inline bool is_for(string_view name) { return step.name == name; }

// Goes through the steps of one call.
struct Steps {
    const char *header;    // This is what is left of the call's first line.
    const char *arguments; // This is what is left of its second line.

    // Fills `step` with the next one. Returns false if there is none.
    bool next() {
        if (*header == '\n') return false;

        const char *slash = strchr(header, '/');
        step.name = string_view(header, slash - header);
        step.argument_count = 0;
        for (header = slash + 1; *header != ' '; header++) {
            step.argument_count = step.argument_count * 10 + (*header - '0');
        }
        header++;
        require(step.argument_count <= MAX_ARGUMENTS);

        held[0] = {}; // A reply looks at this one even if the step has no arguments.
        for (size_t index = 0; index < step.argument_count; index++) {
            arguments = strchr(arguments, '\t') + 1;
            step.arguments[index] = arguments;
            held[index] = {};
        }
        return true;
    }
};

[[noreturn]] void stop_for_unknown_step() {
    printf("\x1e!%.*s/%zu\n", int(step.name.size()), step.name.data(), step.argument_count);
    exit(0);
}

// Answers calls until the input ends. `call_method` tries each of the class's methods on an
// object, and tells whether one of them took the step.
template <class Class, class CallMethod> void serve(CallMethod call_method) {
    unique_ptr<Class> object;
    auto construct = [&](auto... given) -> decltype(void(new Class(given...))) {
        object.reset(new Class(given...));
    };

    string header;
    string arguments;
    while (read_line(header) && read_line(arguments)) {
        auto started = chrono::steady_clock::now();
        step.form = header[0];
        put("\x1e=[");

        Steps steps{header.c_str() + 1, arguments.c_str()};
        steps.next();
        if (!judge_driver::call(construct)) stop_for_unknown_step();
        while (steps.next()) {
            put(",");
            if (!call_method(*object)) stop_for_unknown_step();
        }
        object.reset();
        viewed_strings.clear();

        put("]\t");
        write(chrono::nanoseconds(chrono::steady_clock::now() - started).count());
        put("\n");
        if (replies.size() > FLUSH_BYTES || step.form == DESIGN_FORM) flush_replies();
    }
    flush_replies();
}

} // namespace judge_driver

// Wraps all the overloads of a method in one function object, which accepts what they accept.
#define JUDGE_METHOD(name)                                         \
    [&](auto &...given) -> decltype(judge_object.name(given...)) { \
        return judge_object.name(given...);                        \
    }
// Calls the method if the step is for it, and tells whether it did.
#define JUDGE_CALL(name) (judge_driver::is_for(#name) && judge_driver::call(JUDGE_METHOD(name)))
// Calls the overload that has the parameters of `judge_signature_probe`, which the tool adds to the
// class.
#define JUDGE_CALL_BY_PROBE(name) \
    judge_driver::call_overload(JUDGE_METHOD(name), judge_object.judge_signature_probe)
