// Calls a solution as LeetCode does. `calls.rs` has the protocol. The standard headers stand above
// this text, and below it the solution and a `main` that names its methods.
using namespace std;

struct TreeNode;
struct ListNode;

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

constexpr size_t MOST_ARGUMENTS = 10;

// The step.
string header, lines[MOST_ARGUMENTS], replies;
size_t count;
char form;
chrono::steady_clock::time_point started;

[[noreturn]] void stop(char tag, const char *text) {
    printf("\x1e%c%s\n", tag, text);
    exit(0);
}

void require(bool fits) {
    if (!fits) stop('!', "");
}

// A linked list is a tree whose nodes have one link, so both have one reader and one writer.
template <class Node> auto links(Node *node) -> decltype(array{&node->left, &node->right}) {
    return {&node->left, &node->right};
}

template <class Node> auto links(Node *node) -> decltype(array{&node->next}) { return {&node->next}; }

// A user's helper may have a node's name and another shape.
template <class T, class = void> constexpr bool is_node = false;
template <class Node>
constexpr bool is_node<Node *, void_t<decltype(judge_driver::links(new Node{0}), declval<Node>().val)>> =
    is_same_v<Node, TreeNode> || is_same_v<Node, ListNode>;

// Whether a case can give a value of this type: a number, a node, or a container of such.
template <class T, class = void> constexpr bool is_value = is_arithmetic_v<T> || is_node<T>;
template <class T>
constexpr bool is_value<T, void_t<typename T::value_type, typename T::iterator>> =
    is_value<typename T::value_type>;

// Its nodes and its gaps by level, with no gap at the end.
template <class Node> vector<Node *> level_order(Node *root) {
    vector<Node *> order{root};
    vector<size_t> parents{0};
    unordered_set<Node *> seen;
    for (size_t at = 0; at < order.size(); at++) {
        if (!order[at]) continue;
        // Subtrees may be shared, so only a node among its own ancestors is a cycle.
        bool is_repeat = !seen.insert(order[at]).second;
        for (size_t up = at; is_repeat && up > 0;) {
            up = parents[up];
            if (order[up] == order[at]) stop('?', "the result has a cycle");
        }
        for (Node **link : judge_driver::links(order[at])) {
            order.push_back(*link);
            parents.push_back(at);
        }
    }
    while (!order.empty() && !order.back()) order.pop_back();
    return order;
}

template <class Number> void write_formatted(const char *format, Number number) {
    char text[32];
    replies.append(text, snprintf(text, sizeof text, format, number));
}

template <class Items, class Write> void write_list(const Items &items, Write write_item) {
    replies += '[';
    for (const typename Items::value_type &item : items) {
        if (replies.back() != '[') replies += ',';
        write_item(item);
    }
    replies += ']';
}

template <class T> void write(const T &value) {
    if constexpr (is_same_v<T, string> || is_same_v<T, char>) {
        replies += '"';
        for (unsigned char letter : string() + value) {
            if (letter >= ' ' && letter != '"' && letter != '\\') replies += letter;
            else write_formatted("\\u%04x", letter);
        }
        replies += '"';
    } else if constexpr (is_same_v<T, bool>) {
        replies += value ? "true" : "false";
    } else if constexpr (is_floating_point_v<T>) {
        write_formatted("%.17g", double(value));
    } else if constexpr (is_integral_v<T>) {
        write_formatted(is_signed_v<T> ? "%lld" : "%llu", (long long)value);
    } else if constexpr (is_node<T>) {
        auto write_value = [](T node) {
            if (node) judge_driver::write(node->val);
            else replies += "null";
        };
        if (form == '=') write_value(value);
        else write_list(judge_driver::level_order(value), write_value);
    } else if constexpr (is_value<T>) {
        write_list(value, [](const auto &item) { judge_driver::write(item); });
    } else {
        require(false);
    }
}

template <class T> T &argument(size_t at);

// Only a container that keeps its items in order can be read.
template <class Items, class Item>
auto append(Items &items, Item &&item, int) -> decltype(items.push_back(item)) {
    items.push_back(std::move(item));
}

template <class Items, class Item> void append(Items &, Item &&, long) { require(false); }

struct Reader {
    const char *next;

    bool eat(char symbol) { return *next == symbol && ++next; }

    void read(string &text) {
        require(eat('"'));
        while (!eat('"')) {
            if (!eat('\\')) {
                text += *next++;
            } else if (eat('u')) {
                text += char(strtol(string(next, 4).c_str(), nullptr, 16));
                next += 4;
            } else {
                text += eat('n') ? '\n' : *next++;
            }
        }
    }

    template <class Node> void read(Node *&root) {
        int value;
        root = nullptr;
        if (!eat('[')) { // The value of one of the first argument's nodes.
            read(value);
            require(lines[0][0] == '[');
            for (Node *node : judge_driver::level_order(argument<Node *>(0))) {
                if (!root && node && node->val == value) root = node;
            }
            return require(root);
        }
        vector<Node **> places{&root};
        for (size_t at = 0; !eat(']'); eat(','), at++) {
            if (eat('n') && eat('u') && eat('l') && eat('l')) continue;
            read(value);
            require(at < places.size());
            *places[at] = new Node{0};
            (*places[at])->val = value;
            for (Node **link : judge_driver::links(*places[at])) {
                *link = nullptr;
                places.push_back(link);
            }
        }
    }

    template <class T> void read(T &value) {
        if constexpr (is_same_v<T, char>) {
            string text;
            read(text);
            require(text.size() == 1);
            value = text[0];
        } else if constexpr (is_same_v<T, bool>) {
            value = *next == 't';
            require(value || *next == 'f');
            next += value ? 4 : 5;
        } else if constexpr (is_arithmetic_v<T>) {
            char *end;
            long double number = strtold(next, &end);
            value = is_integral_v<T> ? T(strtoll(next, nullptr, 10)) : T(number);
            require(end != next && (is_floating_point_v<T> || value == number));
            next = end;
        } else {
            for (require(eat('[')); !eat(']'); eat(',')) {
                typename T::value_type item{};
                read(item);
                append(value, std::move(item), 0);
            }
        }
    }
};

// An argument, for as long as its step lasts.
struct Held {
    virtual void write() = 0;
    virtual ~Held() {}
};

template <class T> struct HeldAs : Held {
    T value{};
    void write() override { judge_driver::write(value); }
};

unique_ptr<Held> held[MOST_ARGUMENTS], held_by_object[MOST_ARGUMENTS];

template <class T> T &argument(size_t at) {
    if (!held[at]) {
        auto *fresh = new HeldAs<T>;
        Reader{lines[at].c_str()}.read(fresh->value);
        held[at].reset(fresh);
    }
    auto *found = dynamic_cast<HeldAs<T> *>(held[at].get());
    require(found);
    return found->value;
}

// Becomes whichever type the compiler finds that the method takes in its place.
struct Argument {
    size_t at;
    template <class T, class = enable_if_t<is_value<remove_const_t<T>>>> operator T &() const {
        return argument<remove_const_t<T>>(at);
    }
};

void start_reply() {
    replies += "\x1e=";
    judge_driver::write(chrono::nanoseconds(chrono::steady_clock::now() - started).count());
    replies += '\t';
}

// Calls it with as many arguments as the step has, and replies. False if it takes no such.
template <class Method, class... Given> bool call(Method method, Given... given) {
    if (sizeof...(Given) < count) {
        [[maybe_unused]] Argument next{sizeof...(Given)};
        if constexpr (sizeof...(Given) < MOST_ARGUMENTS) return judge_driver::call(method, given..., next);
    } else if constexpr (is_invocable_v<Method, Given &...>) {
        if constexpr (is_void_v<invoke_result_t<Method, Given &...>>) {
            method(given...);
            start_reply();
            if (form != '.' && held[0]) held[0]->write();
            else replies += "null";
        } else {
            auto result = method(given...);
            start_reply();
            judge_driver::write(result);
            if (is_integral_v<decltype(result)> && form == '[' && held[0]) {
                replies += '\t';
                held[0]->write();
            }
        }
        replies += '\n';
        return true;
    }
    return false;
}

template <class Method, class... Parameters> bool call_twin(Method method, void (*)(Parameters...)) {
    return judge_driver::call([&](decay_t<Parameters> &...given) { return method(given...); });
}

bool read_line(string &line) {
    static char block[1 << 16];
    for (line.clear(); line.empty() || line.back() != '\n'; line += block) {
        if (!fgets(block, sizeof block, stdin)) return false;
    }
    return true;
}

bool is_for(const char *name_and_space) { return header.rfind(name_and_space, 0) == 0; }

bool next_step() {
    bool is_step = read_line(header);
    if (!is_step || replies.size() > 1 << 16) {
        fputs(replies.c_str(), stdout);
        fflush(stdout);
        replies.clear();
    }
    if (!is_step) return false;
    require(sscanf(header.c_str(), "%*s %zu %c", &count, &form) == 2 && count <= MOST_ARGUMENTS);
    for (size_t at = 0; at < MOST_ARGUMENTS; at++) held[at].reset();
    for (size_t at = 0; at < count; at++) read_line(lines[at]);
    started = chrono::steady_clock::now();
    return true;
}

template <class Class, class Methods> void serve(Methods call_a_method) {
    unique_ptr<Class> object;
    auto construct = [&](auto... given) -> decltype(void(new Class(given...))) {
        object.reset();
        object.reset(new Class(given...));
        swap(held, held_by_object); // It may keep a reference to them.
    };
    while (next_step()) {
        bool is_called = is_for("new ") ? judge_driver::call(construct) : call_a_method(*object);
        if (!is_called) stop('!', header.c_str());
    }
}

} // namespace judge_driver

#define JUDGE_METHOD(name) \
    [&](auto &...given) -> decltype(judge_object.name(given...)) { return judge_object.name(given...); }
#define JUDGE_CALL(name) (judge_driver::is_for(#name " ") && judge_driver::call(JUDGE_METHOD(name)))
#define JUDGE_CALL_TWIN(name) judge_driver::call_twin(JUDGE_METHOD(name), judge_object.judge_twin)
