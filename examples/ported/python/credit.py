DAYS_OF_GRACE = 10


class Credit:
    def __init__(self, amount: int, percent: float, term: int) -> None:
        self.owed = amount
        self.percent = percent
        self.term = term

    def periodic(self) -> float:
        return self.percent / 100 / 12

    def annuity(self) -> int:
        r = self.periodic()
        if r == 0:
            return self.owed // self.term
        factor = pow(1 + r, self.term)
        return round(self.owed * r * factor / (factor - 1))

    def surcharge(self, overdue: int) -> int:
        if overdue <= DAYS_OF_GRACE:
            return 0
        charge = self.annuity() * 5 // 100
        return max(charge, 1500)

    def repay(self, paid: int) -> None:
        accrued = round(self.owed * self.periodic())
        self.owed -= paid - accrued

    def plan(self) -> list[int]:
        rows = []
        paid = self.annuity()
        while self.owed > paid:
            self.repay(paid)
            rows.append(self.owed)
        return rows
