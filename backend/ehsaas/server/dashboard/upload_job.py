"""The job that follows an upload."""

from ehsaas.errors import EhsaasError
from ehsaas.project.acceptance.target import set_target
from ehsaas.project.labels.records import Records
from ehsaas.server.dashboard.page import Fields, Workplace, typed_target
from ehsaas.server.dashboard.upload_messages import CAPTIONS
from ehsaas.setup import connecting, file_projects
from ehsaas.setup.address import address_for_studio
from ehsaas.setup.importing import FileImport, Imported, config_of
from ehsaas.setup.uploads import Upload
from ehsaas.store import jobs, projects
from ehsaas.store.jobs import Job, State
from ehsaas.store.projects import Project
from ehsaas.store.site import Site
from ehsaas.studio.project import StudioProject

UPLOAD = "upload"
MAKES = "makes_project"  # in the form of a job that makes its project, and does not add posts to one
MOST_CONFLICTS = 50


def target_error(form: Fields) -> float | None:
    """A new project need not have one."""
    return typed_target(form) if form.get("target", "").strip() else None


def add_upload_job(upload: Upload, name: str, project: Project | None) -> Job:
    title = f"{'Adding posts from' if project else 'Making a project from'} {upload.name}"
    form = {**upload.choices, "upload": name, MAKES: "" if project else "yes"}
    return jobs.add_job(upload.site, name, project.name if project else None, UPLOAD, title, form)


def left_unfinished(site: Site, project: StudioProject) -> bool:
    """Whether a job made this project and then failed. Uploading under the same name finishes it."""
    makers = [job for job in jobs.jobs_of(site, str(project.name)) if job.form.get(MAKES)]
    return bool(makers) and makers[0].state == State.FAILED


def import_upload(site: Site, job: Job, place: Workplace) -> str:
    upload = Upload(site, job.id, job.form)
    if not job.form.get(MAKES):
        if not (ours := projects.load(site.db, str(job.project))):
            raise EhsaasError("The project has been removed.")
        project = connecting.existing_project(site.studio, ours.id)
        posts = upload.posts(config_of(site, project).scheme)
        return _told(FileImport(site, project, posts).run(place.progress, restore="restore" in job.form))
    source = upload.source()
    project = file_projects.project_for(site, source)
    jobs.change_job(site, job.id, project=str(project.name))
    done = file_projects.import_once(site, project, source, place.progress)
    connecting.connect(site, project, address_for_studio(site))
    records = Records(site, projects.register(site.db, project.name))
    if error := target_error(job.form):
        set_target(records, error)
    return f"The project is ready. {_told(done) if done else ''}"


def _told(done: Imported) -> str:
    conflicts = [
        f"On {it.place} the file says {it.in_file}, and people said {it.in_project} (task {it.task})."
        for it in done.conflicts[:MOST_CONFLICTS]
    ]
    more = [f"And {len(done.conflicts) - MOST_CONFLICTS:,} more."] * (len(done.conflicts) > MOST_CONFLICTS)
    back = [f"To bring deleted posts back, add the file again and tick “{CAPTIONS['restore']}”."] * bool(
        done.deleted
    )
    return "\n".join([done.summary, *back, *conflicts, *more])
