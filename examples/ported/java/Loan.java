import java.util.ArrayList;
import java.util.List;

/** A loan that is paid back in equal monthly instalments. Amounts are in cents. */
public class Loan {
    static final int GRACE_DAYS = 14;

    private final double yearlyRate;
    private final int months;
    private long balance;

    public Loan(long principal, double yearlyRate, int months) {
        this.balance = principal;
        this.yearlyRate = yearlyRate;
        this.months = months;
    }

    double monthlyRate() {
        return yearlyRate / 100 / 12;
    }

    long instalment() {
        double rate = monthlyRate();
        if (rate == 0) {
            return balance / months;
        }
        double growth = Math.pow(1 + rate, months);
        return Math.round(balance * rate * growth / (growth - 1));
    }

    long lateFee(int daysLate) {
        if (daysLate <= GRACE_DAYS) {
            return 0;
        }
        long fee = instalment() * 5 / 100;
        return Math.max(fee, 1500);
    }

    void pay(long amount) {
        long interest = Math.round(balance * monthlyRate());
        if (amount < interest) {
            throw new IllegalArgumentException("does not cover the interest");
        }
        balance -= amount - interest;
    }

    List<Long> schedule() {
        List<Long> balances = new ArrayList<>();
        long amount = instalment();
        while (balance > amount) {
            pay(amount);
            balances.add(balance);
        }
        return balances;
    }

    long settlementFigure(int monthsLeft) {
        long penalty = monthsLeft > 12 ? balance / 100 : balance / 200;
        return balance + penalty;
    }
}
