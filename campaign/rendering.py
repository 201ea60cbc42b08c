from django.forms.renderers import TemplatesSetting


class FormRenderer(TemplatesSetting):
    """Makes `{{ form }}` and `{{ form.name.as_field_group }}` match the rest of the page."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
