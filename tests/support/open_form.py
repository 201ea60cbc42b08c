"""A form on a page that is left open while other things happen."""

from tests.support.forms import Page


class OpenForm:
    """The first form at `url` with the field `holding` and not `unless`. After `send`, it is the one that came back."""

    def __init__(self, client, url, holding, unless=None):
        self.client, self.holding, self.unless = client, holding, unless
        self._read(url, client.get(url))

    def _read(self, url, response):
        forms = Page("", url, response.text).new_forms(set())
        self.form = next(
            (form for form in forms if self.holding in form.fields and self.unless not in form.fields), None
        )

    def __getitem__(self, name):
        return self.form.values[name][0]

    def send(self, typed=()):
        response = self.client.post(self.form.url, self.form.values | dict(typed), follow=True)
        self._read(response.request["PATH_INFO"], response)
        return response
