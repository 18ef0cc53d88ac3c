"""Quotes of an example shop."""


def quote_total(quote, rates):
    """Returns what the customer would pay, in cents."""
    amount = 0
    for row in quote.lines:
        cost = row.unit_price * row.quantity
        if row.quantity >= 10:
            cost -= cost * 5 // 100
        amount += cost
    if quote.coupon and amount >= quote.coupon.minimum:
        amount = amount - quote.coupon.value
    tax = amount * rates[quote.country] // 100
    return amount + tax
