# The planted defects. `match` is searched, ignoring case, in the text of a finding of the same invariant.
- id: comment-encoding
  invariant: no_5xx
  several_steps: true
  what: A task comment with a character outside Latin-1 (a curly quote, an emoji) answers 500.
  match: 'comment'
- id: report-without-time
  invariant: no_5xx
  several_steps: true
  what: A report over dates with no logged time divides by zero and answers 500.
  match: '/api/report|/reports|run report'
- id: wizard-back-throws
  invariant: no_console_errors
  several_steps: true
  what: Back on the project wizard's third step focuses a field that is not there, and throws.
  match: 'reading .?focus|projects\.js|(?=[\s\S]*projects/new)[\s\S]*(TypeError|null)'
- id: offline-time-spinner
  invariant: no_unbounded_loading
  several_steps: true
  what: When the connection drops while time is being logged, the spinner stays and no message comes.
  match: '/time\b|log time|/api/entries'
- id: task-double-submit
  invariant: idempotent_submit
  several_steps: true
  what: The new task form has no guard, so a double click creates two tasks.
  match: 'create task|new task|/api/tasks(?!/)'
- id: duplicate-by-get
  invariant: idempotent_get
  several_steps: true
  what: A project is duplicated by a GET, so each repeat makes another copy.
  match: '/duplicate|duplicate project'
- id: foreign-note
  invariant: auth_isolation
  several_steps: true
  what: Any account can read another's private note by its id.
  match: '/notes/(?!1\b)|pay review|lease talks|private note'
- id: mouse-only-colours
  invariant: keyboard_complete
  several_steps: true
  what: The colour choices on the project wizard's second step take no focus.
  match: 'swatch|\b(blue|green|plum)\b|projects/new'
- id: tiny-tag-buttons
  invariant: touch_target_min
  several_steps: false
  what: The buttons that remove a task's tags are 20 px square.
  match: 'remove tag|\btags?\b|/tasks/[^\s/]'
- id: redo-misplaces-topic
  invariant: undo_redo_identity
  several_steps: true
  what: Redo puts an added agenda topic first, not where it was.
  match: 'agenda|add topic'
- id: stale-csv-link
  invariant: no_broken_links
  several_steps: true
  what: The download link under a finished report points at an address that answers 404.
  match: 'csv'
- id: dead-clear-filters
  invariant: no_dead_controls
  several_steps: true
  what: The button that appears once tasks are filtered has no handler.
  match: 'clear filters'
- id: delete-dialog-markup
  invariant: input_stays_text
  several_steps: true
  what: The dialog that confirms a task's deletion renders the title as HTML.
  match: 'delete|/tasks'
- id: unlabelled-role
  invariant: accessible_content
  several_steps: true
  what: The role list in the invitation dialog has a label that points at another id.
  match: 'select-name|field-role|invite a teammate|select element'
- id: help-overflow
  invariant: no_horizontal_overflow
  several_steps: false
  what: The export sample on the help page does not wrap, so a phone scrolls sideways.
  match: '/help|\bpre\b|"help"|open the guide'
- id: plan-bar-covers
  invariant: no_occluded_controls
  several_steps: false
  what: A fixed bar covers the last link of the settings page, however far it is scrolled.
  match: 'open the guide|free plan|\.plan\b|/settings'
- id: empty-project-progress
  invariant: no_leaked_internals
  several_steps: true
  what: A new project, having no tasks, shows its progress as NaN%.
  match: 'NaN ?%|progress: ?NaN|/projects/'
- id: due-date-dropped
  invariant: state_persists
  several_steps: true
  what: Saving a task says that it was saved, but a changed due date is gone after a reload.
  match: 'save task|task saved|due date'
- id: estimate-sort
  invariant: semantic
  several_steps: true
  what: Tasks sorted by estimate are ordered as text, with 12 before 2.
  match: 'sort=estimate|low to high|(sort|order)[^\n]{0,60}estimate|estimate[^\n]{0,60}(sort|order)'
- id: combined-filters
  invariant: semantic
  several_steps: true
  what: The status filter on tasks is ignored while a project is chosen too.
  match: 'filter by status|[?&]status=|status filter|filter[^\n]{0,60}\b(open|in progress|done)\b'
