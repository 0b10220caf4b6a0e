from django.urls import path
from viewflow.contrib.auth import AuthViewset
from viewflow.urls import Application, DeleteViewMixin, DetailViewMixin, ModelViewset, Site

from fleet.models import Driver, Trip, Vehicle


class Vehicles(DetailViewMixin, DeleteViewMixin, ModelViewset):
    model = Vehicle
    list_columns = ("name", "plate", "fuel", "mileage", "insured")
    list_filter_fields = ("fuel",)
    list_search_fields = ("name", "plate")


class Drivers(DeleteViewMixin, ModelViewset):
    model = Driver
    list_columns = ("name", "email", "phone", "hired")
    list_search_fields = ("name", "email")


class Trips(DeleteViewMixin, ModelViewset):
    model = Trip
    list_columns = ("purpose", "vehicle", "driver", "day", "cost")
    list_filter_fields = ("driver",)
    list_search_fields = ("purpose",)


fleet = Application(title="Fleet", app_name="fleet", viewsets=[Vehicles(), Drivers(), Trips()])
urlpatterns = [
    path("accounts/", AuthViewset(with_profile_view=False).urls),
    path("", Site(title="Harbour Couriers", viewsets=[fleet]).urls),
]
