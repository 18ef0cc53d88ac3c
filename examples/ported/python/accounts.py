def check_account(number: str) -> bool:
    if len(number) <= 15 or len(number) > 34:
        return False
    return mod97(number[4:] + number[0:4]) == 1


def mod97(text: str) -> int:
    carry = 0
    for letter in text:
        n = int(letter, 36)
        carry = (carry * (10 if n < 10 else 100) + n) % 97
    return carry
