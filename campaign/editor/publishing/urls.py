from django.urls import path

from campaign.editor.publishing.views import drafts, files, mend, move, publish

urlpatterns = [
    path("publish/", publish.publish, name="editor-publish"),
    path("publish/discard/", drafts.discard, name="editor-discard"),
    path("publish/mend/", mend.mend, name="editor-mend"),
    path("versions/<int:number>/", drafts.version, name="editor-version"),
    path("updates/", move.updates, name="editor-move"),
    path("files/", files.files, name="editor-files"),
    path("files/draft.zip", files.download_draft, name="editor-download-draft"),
    path("files/<slug:id>/<int:number>.zip", files.download, name="editor-download"),
]
