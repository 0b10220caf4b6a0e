ActiveRecord::Migration.verbose = false
ActiveRecord::Base.connection.migration_context.migrate
ActiveRecord::Base.descendants.each(&:reset_column_information)
ActiveRecord::Base.connection.execute("PRAGMA journal_mode = WAL")
Redmine::DefaultData::Loader.load("en")
Setting.login_required = "1"
Setting.self_registration = "0"
Setting.notified_events = []
Setting.default_projects_modules = %w[issue_tracking time_tracking news documents wiki boards]

manager = Role.find_by!(name: "Manager")
# Managers see one another's private issues unless this is set.
manager.update!(issues_visibility: "default")
manager.remove_permission!(:add_project, :add_subprojects, :close_project, :delete_project, :manage_members)

people = [%w[swarm Sam Walker swarm-pass-1], %w[other Olive Turner swarm-pass-2]].map do |login, first, last, password|
  User.create!(login: login, firstname: first, lastname: last, mail: "#{login}@example.com", password: password)
end
User.current = people.first
project = Project.create!(name: "Town Library", identifier: "library", description: "The catalogue and the lending desk.")
people.each { |person| Member.create!(project: project, user: person, roles: [manager]) }
people.each(&:reload)

versions = %w[Spring Summer Autumn].each_with_index.map do |name, i|
  project.versions.create!(name: name, description: "The #{name.downcase} release", effective_date: Date.new(2027, 3 + 3 * i, 20))
end
categories = %w[Catalogue Lending Website].map { |name| project.issue_categories.create!(name: name) }
verbs = %w[Repair Review Translate Simplify Document Test Redesign]
things = ["overdue notices", "barcode scanner", "reading lists", "branch map", "renewal form", "author index",
          "room bookings", "opening hours", "fines report"]
issues = (0...63).map do |i|
  Issue.create!(
    project: project, tracker: Tracker.sorted[i % 3], author: people[i % 2], priority: IssuePriority.sorted[i % 5],
    subject: "#{verbs[i % 7]} the #{things[i % 9]}", description: "Raised at the weekly meeting.",
    category: categories[i % 3], fixed_version: versions[i / 21], estimated_hours: i * 7 % 23 + 1,
    start_date: Date.new(2026, 9, 1) + i, due_date: Date.new(2027, 1, 4) + i * 11 % 90, is_private: i % 21 == 20
  )
end
issues.reject(&:is_private).each_with_index do |issue, i|
  TimeEntry.create!(
    project: project, issue: issue, user: people[i % 2], author: people[i % 2], activity: TimeEntryActivity.sorted[i % 2],
    spent_on: Date.new(2026, 9, 2) + i, hours: (i * 5 % 28 + 1) / 4.0, comments: "Work on the #{things[i % 9]}, part #{i + 1}"
  )
end
board, = ["Front desk", "Events", "Volunteers", "Suggestions"].map do |name|
  project.boards.create!(name: name, description: "Talk about: #{name.downcase}")
end
things.each_with_index do |thing, i|
  project.news.create!(author: people[i % 2], title: "New #{thing}", summary: "From next week", description: "Ask at the desk.")
  project.documents.create!(category: DocumentCategory.first, title: "Guide to the #{thing}", description: "For new staff.")
  board.messages.create!(author: people[i % 2], subject: "About the #{thing}", content: "Who looks after this?")
end
page = WikiPage.new(wiki: project.wiki, title: "Wiki")
page.save_with_content(WikiContent.new(text: "Welcome to the library's handbook.", author: people.first))
ActiveRecord::Base.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
