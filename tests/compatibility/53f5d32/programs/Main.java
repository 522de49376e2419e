/** A program that was written against the output of commit 53f5d32. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        String text = "{\"total\":{\"cents\":5},\"state\":\"open\",\"table\":7}";
        tabs.Tab tab = tabs.Codec.ofTab().decode(text);
        money.Money total = money.Money.builder().cents(tab.total().cents()).build();
        tab = tab.toBuilder().total(total).state(tabs.TabState.OPEN).build();
        System.out.println(tabs.Codec.ofTab().encode(tab));
        try {
            money.Codec.decode("{\"cents\":-1}");
        } catch (samewise.ValidationException refusal) {
            samewise.Violation first = refusal.errors().get(0);
            System.out.println(first.path() + " " + first.keyword());
        }
    }
}
