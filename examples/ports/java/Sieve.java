import java.util.Arrays;
import java.util.Scanner;

public class Sieve {
    public static void main(String[] args) {
        int max = new Scanner(System.in).nextInt();
        boolean[] isPrime = new boolean[max + 1];
        Arrays.fill(isPrime, true);
        int found = 0;
        for (int i = 2; i <= max; i++) {
            if (!isPrime[i]) continue;
            found++;
            for (int j = 2 * i; j <= max; j += i) isPrime[j] = false;
        }
        System.out.println(found);
    }
}
