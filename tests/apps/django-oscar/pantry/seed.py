from datetime import UTC, datetime, timedelta
from decimal import Decimal

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.flatpages.models import FlatPage
from oscar.apps.catalogue.categories import create_from_breadcrumbs
from oscar.core.loading import get_model
from PIL import Image


def make(model, **values):
    return get_model(*model.split(".")).objects.create(**values)


settings.MEDIA_ROOT.mkdir(exist_ok=True)
Image.new("RGB", (200, 200), "lightgrey").save(settings.MEDIA_ROOT / settings.OSCAR_MISSING_IMAGE_URL)
for name, password in (("swarm", "swarm-pass-1"), ("other", "swarm-pass-2")):
    User.objects.create_superuser(name, f"{name}@example.com", password)
make("address.Country", iso_3166_1_a2="GB", printable_name="United Kingdom", is_shipping_country=True)

towns = ["Bakewell", "Cromer", "Dundee", "Ely", "Kendal", "Melton", "Whitby", "Yarm"]
trades = ["Mill", "Orchards", "Kitchen"]
partners = [make("partner.Partner", name=f"{towns[i % 8]} {trades[i % 3]}") for i in range(24)]
groceries = make("catalogue.ProductClass", name="Grocery")
foods = ["Jam", "Chutney", "Tea", "Biscuits", "Cordial"]
categories = [create_from_breadcrumbs(food) for food in foods]
flavours = ["Apple", "Bramble", "Damson", "Elderflower", "Ginger", "Lemon", "Plum", "Quince", "Rhubarb"]
products = []
for i in range(45):
    title, code = f"{flavours[i % 9]} {foods[i % 5]}", f"50{1000 + i * 37 % 101}"
    product = make("catalogue.Product", title=title, upc=code, product_class=groceries, description="Made by hand.")
    product.categories.add(categories[i % 5])
    stock = {"price": Decimal(i * 173 % 1100 + 195) / 100, "num_in_stock": i * 13 % 90}
    make("partner.StockRecord", product=product, partner=partners[i % 24], partner_sku=code, **stock)
    products.append(product)

ranges = [make("offer.Range", name=f"All {flavour}", description="One flavour, every way.") for flavour in flavours]
for i, product in enumerate(products):
    ranges[i % 9].add_product(product)
offer = make(
    "offer.ConditionalOffer",
    name="A tenth off apple",
    offer_type="Voucher",
    condition=make("offer.Condition", range=ranges[0], type="Count", value=1),
    benefit=make("offer.Benefit", range=ranges[0], type="Percentage", value=10),
)
for i in range(27):
    start = datetime(2026, 1, 5, 9, tzinfo=UTC) + timedelta(days=i * 11)
    days = {"start_datetime": start, "end_datetime": start + timedelta(days=900)}
    name = f"{towns[i % 8]} fair {2026 + i // 8}"
    make("voucher.Voucher", name=name, code=f"FAIR{100 + i * 7}", **days).offers.add(offer)
for i in range(26):
    words = {"title": f"{('Lovely', 'Too sweet', 'Good value')[i % 3]} {products[i].title}", "body": "Came quickly."}
    author = {"name": f"A customer in {towns[i % 8]}", "email": f"customer{i}@example.com"}
    make("reviews.ProductReview", product=products[i], score=i * 3 % 5 + 1, status=i % 3, **words, **author)
for title in ("About", "Delivery", "Returns", "Stockists"):
    FlatPage.objects.create(url=f"/{title.lower()}/", title=title, content=f"<p>{title} at The Pantry.</p>").sites.add(
        1
    )
