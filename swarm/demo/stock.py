"""The shop's data."""

from dataclasses import dataclass, field

ACCOUNTS = {"ann": "fern-gully-42", "bob": "moss-garden-17"}
DELIVERY_CENTS = {"standard": 400, "express": 1200, "pickup": 0}


@dataclass(frozen=True)
class Product:
    id: int
    name: str
    category: str
    cents: int
    colour: str
    blurb: str


PRODUCTS = {
    product.id: product
    for product in (
        Product(1, "Boston fern", "plants", 1800, "#3f7d4e", "Soft, arching fronds for a bright bathroom."),
        Product(2, "Snake plant", "plants", 2400, "#5b7f2b", "Thrives on neglect and very little light."),
        Product(3, "Fiddle-leaf fig", "plants", 5900, "#27593a", "Tall, glossy and a little dramatic."),
        Product(4, "Terracotta pot", "pots", 900, "#b5562f", "Unglazed clay that lets roots breathe."),
        Product(5, "Glazed planter", "pots", 3200, "#2f6690", "Hand-dipped stoneware with a saucer."),
        Product(6, "Brass mister", "tools", 1500, "#9a7b1e", "A fine spray for ferns and orchids."),
    )
}


@dataclass
class Order:
    id: int
    account: str
    recipient: str
    delivery: str
    lines: dict[int, int]


@dataclass
class Address:
    account: str
    name: str
    street: str
    city: str


@dataclass
class Visitor:
    account: str | None = None
    cart: dict[int, int] = field(default_factory=dict)
    notice: str = ""


def total_cents(lines: dict[int, int]) -> int:
    return sum(PRODUCTS[product].cents * quantity for product, quantity in lines.items())
