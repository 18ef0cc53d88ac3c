"""Orders of an example shop."""


def order_total(order, rates):
    """Returns what the customer pays, in cents."""
    subtotal = 0
    for line in order.lines:
        price = line.unit_price * line.quantity
        if line.quantity >= 10:
            price -= price * 5 // 100
        subtotal += price
    if order.coupon and subtotal >= order.coupon.minimum:
        subtotal = max(0, subtotal - order.coupon.value)
    tax = subtotal * rates[order.country] // 100
    return subtotal + tax


def place_order(form, stock, mailer):
    """Reserves the goods and confirms the order."""
    items = stock.reserve(form["basket"])
    if not items:
        raise LookupError("nothing is in stock")
    street = " ".join(form["street"].split()).title()
    postcode = form["postcode"].replace(" ", "").upper()
    if not street or len(postcode) < 4:
        raise ValueError("the address is incomplete")
    if form["country"] == "GB":
        postcode = postcode[:-3] + " " + postcode[-3:]
    address = "\n".join([form["name"].strip(), street, postcode, form["country"]])
    for item in sorted(items, key=lambda item: item.shelf):
        stock.pick(item, ship_to=address)
    mailer.send(form["email"], subject="Your order", attach=[item.manual for item in items])
    return items
