from django.conf import settings
from django.core.wsgi import get_wsgi_application
from whitenoise import WhiteNoise

# The page reads its menus and layouts from files that Lino writes among the media.
application = WhiteNoise(get_wsgi_application(), root=settings.MEDIA_ROOT, prefix="media", autorefresh=True)
