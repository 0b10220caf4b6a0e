from django.core.wsgi import get_wsgi_application
from django.urls import reverse


def loaded():
    """Imports every view before the port opens, or the first request would take many seconds."""
    application = get_wsgi_application()
    reverse("home")
    return application
