#include "server/store/database.h"

#include <future>

#include "server/store/schema.h"

namespace lyceum::server {
namespace {

constexpr size_t kMostReaders = 4;

class OpenTransaction final : public Transaction {
 public:
  explicit OpenTransaction(Session& session) : session_(session) {}

  absl::StatusOr<Rows> Run(const char* statement, Parameters parameters) override {
    return session_.Run(statement, parameters);
  }
  absl::Status Script(const std::string& statements) override {
    return session_.Script(statements);
  }
  void Announce(std::string news) override { news_.insert(std::move(news)); }

  // Sets what the change came to. An error is the loss of the whole transaction.
  absl::Status Apply(const Change& change, absl::Status& result) {
    LYCEUM_RETURN_IF_ERROR(Execute("SAVEPOINT change"));
    result = change(*this);
    if (!result.ok() && !Execute("ROLLBACK TO change").ok()) return result;
    return Execute("RELEASE change");
  }

  absl::Status Commit() {
    for (const std::string& each : news_) LYCEUM_RETURN_IF_ERROR(session_.Broadcast(each));
    return Execute("COMMIT");
  }

  const std::set<std::string>& news() const { return news_; }

 private:
  Session& session_;
  std::set<std::string> news_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Database>> Database::Open(std::unique_ptr<Backend> backend) {
  LYCEUM_RETURN_IF_ERROR(Migrate(*backend));
  return std::make_unique<Database>(std::move(backend));
}

Database::Database(std::unique_ptr<Backend> backend)
    : backend_(std::move(backend)),
      readers_(*backend_, kMostReaders),
      writers_(*backend_, SIZE_MAX),
      writer_([this] { WriteWhatWaits(); }) {
  if (backend_->is_shared())
    listener_ = std::jthread([this](const std::stop_token& stop) { ListenToOtherServers(stop); });
}

Database::~Database() {
  const std::lock_guard lock(mutex_);
  is_closing_ = true;
  changed_.notify_one();
}

absl::StatusOr<Rows> Database::Run(const char* statement, Parameters parameters) {
  absl::StatusOr<Rows> rows;
  const auto read = [&](Session& session) {
    return (rows = session.Run(statement, parameters)).status();
  };
  LYCEUM_RETURN_IF_ERROR(readers_.Borrow(read).status());
  return rows;
}

absl::Status Database::Write(Change change) {
  const auto result = std::make_shared<std::promise<absl::Status>>();
  WriteLater(std::move(change),
             [result](const absl::Status& status) { result->set_value(status); });
  return result->get_future().get();
}

void Database::WriteLater(Change change, ChangeDone done) {
  const std::lock_guard lock(mutex_);
  waiting_.push_back({std::move(change), std::move(done)});
  changed_.notify_one();
}

void Database::WriteWhatWaits() {
  while (true) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return is_closing_ || !waiting_.empty(); });
    const std::vector<Pending> changes = std::exchange(waiting_, {});
    lock.unlock();
    if (changes.empty()) return;
    if (const auto session = writers_.Borrow(&Session::BeginWriting); session.ok()) {
      CommitTogether(**session, changes);
    } else {
      for (const Pending& each : changes) each.done(session.status());
    }
  }
}

void Database::CommitTogether(Session& session, const std::vector<Pending>& changes) {
  OpenTransaction transaction(session);
  std::vector<absl::Status> results(changes.size());
  absl::Status whole;
  for (size_t i = 0; i < changes.size() && whole.ok(); ++i)
    whole = transaction.Apply(changes[i].change, results[i]);
  if (whole.ok()) whole = transaction.Commit();
  if (whole.ok()) {
    for (const std::string& news : transaction.news()) Deliver(news);
  } else {
    transaction.Execute("ROLLBACK").IgnoreError();  // The failure may have done that.
  }
  for (size_t i = 0; i < changes.size(); ++i) changes[i].done(whole.ok() ? results[i] : whole);
}

std::shared_ptr<void> Database::Subscribe(Listener listener) {
  const std::lock_guard lock(listeners_mutex_);
  const auto place = listeners_.insert(listeners_.end(), std::move(listener));
  return {nullptr, [this, place](void*) {
            const std::lock_guard lock_again(listeners_mutex_);
            listeners_.erase(place);
          }};
}

void Database::Deliver(const std::string& news) {
  const std::lock_guard lock(listeners_mutex_);
  for (const Listener& listener : listeners_) listener(news);
}

void Database::ListenToOtherServers(const std::stop_token& stop) {
  constexpr auto kPause = std::chrono::milliseconds(100);
  for (; !stop.stop_requested(); std::this_thread::sleep_for(kPause)) {
    const absl::StatusOr<std::unique_ptr<Session>> session = backend_->Connect();
    if (!session.ok()) continue;
    auto& shared = static_cast<SharedSession&>(**session);
    absl::StatusOr<std::vector<std::string>> all_news = shared.Listen();
    if (all_news.ok()) Deliver("");
    for (; all_news.ok(); all_news = shared.Listen()) {
      if (stop.stop_requested()) return;
      for (const std::string& news : *all_news) Deliver(news);
    }
  }
}

}  // namespace lyceum::server
