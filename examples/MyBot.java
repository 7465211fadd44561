// A bot to start from. Try it: paperfleet check-bot examples/MyBot.java
// Standard output is for answers, so print anything else to System.err.
import java.util.*;

public class MyBot {
    public static void main(String[] arguments) {
        Random random = new Random();
        for (Scanner input = new Scanner(System.in); input.hasNextLine(); ) {
            String message = input.nextLine();
            if (message.startsWith("{\"type\": \"game\"")) {
                random.setSeed(Long.parseLong(value(message, "seed", "[,}]")));
                System.out.println("{\"ships\": \"random\"}");
            } else if (message.startsWith("{\"type\": \"turn\"")) {
                int allowance = Integer.parseInt(value(message, "allowance", "[,}]"));
                List<String> cells = Arrays.asList(value(message, "uncalled", "]").substring(1).split(", "));
                Collections.shuffle(cells, random); // each is still in its quotes
                System.out.println("{\"shots\": " + cells.subList(0, allowance) + "}");
            }
        }
    }

    /** The text from a key to the next `end`, as Java has no JSON reader of its own. */
    static String value(String message, String key, String end) {
        return message.split("\"" + key + "\": ", 2)[1].split(end, 2)[0];
    }
}
