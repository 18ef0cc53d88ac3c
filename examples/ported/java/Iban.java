/** Account numbers. */
public class Iban {
    static int remainder(String digits) {
        int rest = 0;
        for (char c : digits.toCharArray()) {
            int value = Character.digit(c, 36);
            rest = (rest * (value < 10 ? 10 : 100) + value) % 97;
        }
        return rest;
    }

    static boolean isValid(String iban) {
        if (iban.length() < 15 || iban.length() > 34) {
            return false;
        }
        return remainder(iban.substring(4) + iban.substring(0, 4)) == 1;
    }
}
