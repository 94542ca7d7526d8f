import java.util.*;

public class Main {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        throw new UnsupportedOperationException("not yet implemented: answer " + input.next());
    }
}
