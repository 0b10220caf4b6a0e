"""The shop's pages. Each planted defect is behind `faulty`, here or in a template."""

import itertools
import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import jinja2

from swarm.demo.stock import ACCOUNTS, DELIVERY_CENTS, PRODUCTS, Address, Order, Visitor, total_cents


@dataclass
class Request:
    method: str
    path: str
    fields: dict[str, str]
    visitor: Visitor


@dataclass
class Response:
    body: str = ""
    status: int = 200
    content_type: str = "text/html"
    location: str = ""


_ASSET_TYPES = {"css": "text/css", "js": "text/javascript"}
_FOR_MEMBERS = ("/checkout", "/orders", "/preferences", "/addresses")


class Shop:
    def __init__(self, faulty: bool) -> None:
        self._faulty = faulty
        self._orders = {
            1001: Order(1001, "ann", "Ann Example", "standard", {1: 1, 4: 2}),
            1002: Order(1002, "bob", "Bob Sample", "pickup", {6: 1}),
        }
        self._preferences = {name: {"greeting": name.title(), "door": "", "day": "Monday"} for name in ACCOUNTS}
        self._addresses = {
            1: Address("ann", "Ann Example", "12 Fern Road", "Portland"),
            2: Address("bob", "Bob Sample", "7 Moss Lane", "Salem"),
        }
        self._address_numbers = itertools.count(len(self._addresses) + 1)
        self._used_forms: set[str] = set()
        self._reviews: dict[int, list[str]] = {1: ["Arrived healthy and well packed."]}
        self._templates = jinja2.Environment(loader=jinja2.PackageLoader("swarm.demo"), autoescape=True)
        self._templates.filters["money"] = lambda cents: f"${cents / 100:.2f}"
        self._templates.globals.update(faulty=faulty, products=PRODUCTS, total=total_cents, delivery=DELIVERY_CENTS)
        self._templates.globals.update(form_id=secrets.token_hex)
        self._routes: dict[str, Callable[..., Response]] = {
            "GET /": self._catalogue,
            "GET /search": self._search,
            r"GET /products/(\d{1,9})": self._product,
            r"POST /products/(\d{1,9})/reviews": self._review,
            r"POST /cart/(\d{1,9})": self._add_to_cart,
            r"POST /cart/(\d{1,9})/remove": self._remove_from_cart,
            "GET /(cart|pot-sizes|delivery|login)": self._page,
            "GET /returns": lambda request: self._missing(request) if faulty else self._page(request, "returns"),
            "POST /login": self._log_in,
            "POST /logout": self._log_out,
            "POST /newsletter": lambda request: _redirect(request, "/", "Thank you for subscribing."),
            "(?:GET|POST) /checkout": self._checkout,
            "GET /orders": self._order_list,
            r"GET /orders/(\d{1,9})": self._order,
            r"GET /orders/(\d{1,9})/parcel": lambda *_: Response('{"where": "At the depot"}', 200, "application/json"),
            rf"{'GET' if faulty else 'POST'} /orders/(\d{{1,9}})/reorder": self._order_again,
            "(?:GET|POST) /preferences": self._edit_preferences,
            "GET /addresses": self._address_book,
            "(?:GET|POST) /addresses/new": self._add_address,
            r"(?:GET|POST) /addresses/(\d{1,9})/edit": self._edit_address,
            r"POST /addresses/(\d{1,9})/delete": self._delete_address,
            r"GET /static/shop\.(css|js)": self._asset,
            r"GET /static/products/(\d{1,9})\.svg": self._picture,
        }

    def answer(self, request: Request) -> Response:
        if request.path.startswith(_FOR_MEMBERS) and not request.visitor.account:
            return _redirect(request, "/login", "Please sign in first.")
        for pattern, handler in self._routes.items():
            if match := re.fullmatch(pattern, f"{request.method} {request.path}"):
                return handler(request, *(int(part) if part.isdecimal() else part for part in match.groups()))
        return self._missing(request)

    def _page(self, request: Request, template: str, status: int = 200, **values: Any) -> Response:
        visitor = request.visitor
        notice, visitor.notice = visitor.notice, ""
        page = self._templates.get_template(f"{template}.html")
        return Response(page.render(visitor=visitor, notice=notice, fields=request.fields, **values), status)

    def _missing(self, request: Request) -> Response:
        return self._page(request, "error", 404, title="Page not found")

    def _crash(self, request: Request) -> Response:
        return self._page(request, "error", 500, title="Something went wrong")

    def _catalogue(self, request: Request) -> Response:
        category = request.fields.get("category")
        shown = [product for product in PRODUCTS.values() if category in (None, product.category)]
        if request.fields.get("sort") == "price":
            shown.sort(key=lambda product: str(product.cents) if self._faulty else f"{product.cents:09}")
        return self._page(request, "catalogue", title=(category or "Everything").title()[:30], shown=shown)

    def _search(self, request: Request) -> Response:
        query = request.fields.get("q", "").strip().lower()
        if self._faulty and "'" in query:
            return self._crash(request)
        shown = [product for product in PRODUCTS.values() if query in product.name.lower()]
        return self._page(request, "catalogue", title="Search results", shown=shown)

    def _product(self, request: Request, number: int) -> Response:
        if number not in PRODUCTS:
            return self._missing(request)
        return self._page(request, "product", product=PRODUCTS[number], reviews=self._reviews.get(number, [])[-5:])

    def _review(self, request: Request, number: int) -> Response:
        text = request.fields.get("text", "").strip()
        if self._faulty and not text.isascii():
            return self._crash(request)
        if not text or len(text) > 500:
            return _redirect(request, f"/products/{number}", "A review has 1 to 500 characters.")
        if self._faulty or request.fields.get("form") not in self._used_forms:
            self._used_forms.add(request.fields.get("form", ""))
            self._reviews.setdefault(number, []).append(text)
        return _redirect(request, f"/products/{number}", "Thank you for your review.")

    def _add_to_cart(self, request: Request, number: int) -> Response:
        quantity = request.fields.get("quantity", "")
        if number not in PRODUCTS or not re.fullmatch("[1-9]", quantity):
            return _redirect(request, "/cart", "Choose a quantity from 1 to 9.")
        request.visitor.cart[number] = request.visitor.cart.get(number, 0) + int(quantity)
        return _redirect(request, "/cart", f"{PRODUCTS[number].name} is in your cart.")

    def _remove_from_cart(self, request: Request, number: int) -> Response:
        request.visitor.cart.pop(number, None)
        return _redirect(request, "/cart", "Removed from your cart.")

    def _checkout(self, request: Request) -> Response:
        visitor, fields = request.visitor, request.fields
        if not visitor.cart:
            return _redirect(request, "/cart", "Add something before you check out.")
        if request.method == "GET":
            return self._page(request, "checkout")
        complete = all(0 < len(fields.get(name, "").strip()) <= 100 for name in ("recipient", "street"))
        if not (
            complete and re.fullmatch(r"\d{5}", fields.get("zip", "")) and fields.get("delivery") in DELIVERY_CENTS
        ):
            return self._page(request, "checkout", 422, problem="Give a name, a street and a five-digit ZIP code.")
        if self._faulty and fields["delivery"] == "express":
            return self._crash(request)
        number = max(self._orders) + 1
        self._orders[number] = Order(
            number, visitor.account or "", fields["recipient"], fields["delivery"], visitor.cart
        )
        visitor.cart = {}
        return _redirect(request, f"/orders/{number}", "Thank you for your order.")

    def _order_list(self, request: Request) -> Response:
        own = [order for order in self._orders.values() if order.account == request.visitor.account]
        return self._page(request, "orders", orders=own)

    def _order(self, request: Request, number: int) -> Response:
        order = self._orders.get(number)
        if not order or (order.account != request.visitor.account and not self._faulty):
            return self._missing(request)
        return self._page(request, "order", order=order)

    def _order_again(self, request: Request, number: int) -> Response:
        order, cart = self._orders.get(number), request.visitor.cart
        if not order or order.account != request.visitor.account:
            return self._missing(request)
        cart.update({product: cart.get(product, 0) + quantity for product, quantity in order.lines.items()})
        return _redirect(request, "/cart", "The same again is in your cart.")

    def _edit_preferences(self, request: Request) -> Response:
        stored = self._preferences[request.visitor.account or ""]
        if request.method == "GET":
            return self._page(request, "preferences", stored=stored)
        kept = ("greeting", "day") if self._faulty else ("greeting", "day", "door")
        if any(len(request.fields.get(name, "")) > 100 for name in stored):
            return _redirect(request, "/preferences", "Each answer must be under 100 characters.")
        stored.update({name: request.fields.get(name, "") for name in kept})
        return _redirect(request, "/preferences", "Your preferences are saved.")

    def _own_addresses(self, request: Request) -> dict[int, Address]:
        return {number: each for number, each in self._addresses.items() if each.account == request.visitor.account}

    def _address_book(self, request: Request) -> Response:
        return self._page(request, "addresses", addresses=self._own_addresses(request))

    def _address_form(self, request: Request, title: str, stored: Address | None = None) -> Response | Address:
        """The address that was sent, or else the form."""
        if request.method == "GET":
            return self._page(request, "address", title=title, address=stored)
        typed = [request.fields.get(name, "").strip() for name in ("name", "street", "city")]
        sent = Address(request.visitor.account or "", *typed)
        if all(0 < len(text) <= 100 for text in typed):
            return sent
        problem = "Give a name, a street and a city, of at most 100 characters each."
        return self._page(request, "address", 422, title=title, address=sent, problem=problem)

    def _add_address(self, request: Request) -> Response:
        if isinstance(sent := self._address_form(request, "New address"), Response):
            return sent
        if (form := request.fields.get("form", "")) not in self._used_forms:
            self._used_forms.add(form)
            self._addresses[next(self._address_numbers)] = sent
        return _redirect(request, "/addresses", "The address is saved.")

    def _edit_address(self, request: Request, number: int) -> Response:
        if not (stored := self._own_addresses(request).get(number)):
            return self._missing(request)
        if isinstance(sent := self._address_form(request, "Edit address", stored), Response):
            return sent
        if self._faulty:
            sent.street = stored.street
        self._addresses[number] = sent
        return _redirect(request, "/addresses", "The address is saved.")

    def _delete_address(self, request: Request, number: int) -> Response:
        if number in self._own_addresses(request):
            del self._addresses[number]
        return _redirect(request, "/addresses", "The address is deleted.")

    def _log_in(self, request: Request) -> Response:
        name = request.fields.get("username", "")
        if name not in ACCOUNTS or ACCOUNTS[name] != request.fields.get("password"):
            return self._page(request, "login", 401, problem="Wrong username or password.")
        request.visitor.account = name
        return _redirect(request, "/", f"Welcome back, {name.title()}.")

    def _log_out(self, request: Request) -> Response:
        request.visitor.account = None
        return _redirect(request, "/", "You are signed out.")

    def _asset(self, _: Request, extension: str) -> Response:
        return Response(self._templates.get_template(f"shop.{extension}").render(), 200, _ASSET_TYPES[extension])

    def _picture(self, _: Request, number: int) -> Response:
        if number not in PRODUCTS:
            return Response(status=404)
        return Response(
            self._templates.get_template("product.svg").render(product=PRODUCTS[number]), 200, "image/svg+xml"
        )


def _redirect(request: Request, location: str, notice: str) -> Response:
    request.visitor.notice = notice
    return Response(status=303, location=location)
