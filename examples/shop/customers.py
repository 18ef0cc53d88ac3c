"""Customers of an example shop."""


def register(form, database, clock):
    """Stores a new customer, and returns their number."""
    while database.is_locked():
        clock.sleep(1)
    known = database.find(email=form["email"].lower())
    if known is not None and not known.closed:
        return known.number
    street = " ".join(form["street"].split()).title()
    postcode = form["postcode"].replace(" ", "").upper()
    if not street or len(postcode) < 4:
        raise ValueError("the address is incomplete")
    if form["country"] == "GB":
        postcode = postcode[:-3] + " " + postcode[-3:]
    address = "\n".join([form["name"].strip(), street, postcode, form["country"]])
    with database.transaction() as change:
        number = change.next_number("customers")
        change.insert("customers", number=number, address=address, since=clock.today())
    return number
