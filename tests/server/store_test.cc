#include <gmock/gmock.h>

#include "lyceum/v1/learning.pb.h"
#include "server/auth/tokens.h"
#include "server/store/artifacts.h"
#include "services/runtime/artifact.h"
#include "services/runtime/sha256.h"
#include "tests/support/scratch.h"

namespace lyceum::server {
namespace {

using test::Must;

class StoreTest : public testing::Test {
 protected:
  absl::StatusOr<v1::UploadChunkResponse> Send(const std::string& whole, size_t offset,
                                               const std::string& data,
                                               const std::string& owner = "a") {
    v1::UploadChunkRequest chunk;
    chunk.set_sha256(Sha256(whole));
    chunk.set_size(whole.size());
    chunk.set_offset(offset);
    chunk.set_data(data);
    return blobs_.Upload(owner, chunk);
  }

  v1::Reference Name(const std::string& name, const std::string& whole) {
    Must(Send(whole, 0, whole));
    v1::CreateReferenceRequest request;
    request.set_name(name);
    request.set_sha256(Sha256(whole));
    return Must(references_.Create("a", request));
  }

  test::Scratch state_;
  test::Scratch files_;
  std::unique_ptr<Database> database_ = Must(Database::Open(state_.path() / "db"));
  Blobs blobs_{*database_, files_.path(), 20};
  References references_{*database_};
};

TEST_F(StoreTest, AnUploadResumesAndIgnoresRepeatedChunks) {
  EXPECT_EQ(Must(Send("abcdef", 0, "abc")).received(), 3);
  EXPECT_EQ(Must(Send("abcdef", 0, "abc")).received(), 3);
  EXPECT_EQ(Must(Send("abcdef", 5, "f")).received(), 3);
  EXPECT_FALSE(blobs_.Read("a", Sha256("abcdef"), 100).ok());
  EXPECT_TRUE(Must(Send("abcdef", 3, "def")).complete());
  EXPECT_EQ(Must(blobs_.Read("a", Sha256("abcdef"), 3, 2)), "cde");
  EXPECT_TRUE(Must(Send("", 0, "")).complete());
}

TEST_F(StoreTest, BytesThatDoNotMatchTheirHashAreDropped) {
  EXPECT_EQ(ReasonOf(Send("abc", 0, "abd").status()), "HASH_MISMATCH");
  EXPECT_EQ(Must(Send("abc", 0, "")).received(), 0);
}

TEST_F(StoreTest, AReplysFileIsStoredForItsOwnerAloneEvenAfterABrokenUpload) {
  Must(Send("model", 0, "mo"));
  Artifacts artifacts(blobs_, references_);
  v1::TrainResponse reply;
  *reply.mutable_model() = Must(MakeArtifact("model", "name"));
  ASSERT_TRUE(artifacts.Commit("a", reply).ok());
  EXPECT_EQ(reply.model().stored().version(), 1);
  EXPECT_EQ(reply.model().data(), "");

  v1::ClassifyRequest request;
  request.mutable_model()->mutable_stored()->set_name("name");
  EXPECT_EQ(ReasonOf(artifacts.Resolve("b", request)), "REFERENCE_NOT_FOUND");
  ASSERT_TRUE(artifacts.Resolve("a", request).ok());
  EXPECT_EQ(ReasonOf(artifacts.Resolve("b", request)), "BLOB_NOT_FOUND");
  ASSERT_TRUE(artifacts.FillIn("a", request).ok());
  EXPECT_EQ(request.model().data(), "model");
}

TEST_F(StoreTest, KnowingAHashGivesNoAccess) {
  Must(Send("secret", 0, "secret"));
  EXPECT_EQ(ReasonOf(blobs_.Read("b", Sha256("secret"), 100).status()), "BLOB_NOT_FOUND");
  EXPECT_FALSE(Must(Send("secret", 0, "", "b")).complete());
}

TEST_F(StoreTest, AHashIsNeverAPath) {
  v1::UploadChunkRequest chunk;
  chunk.set_sha256("../escape");
  EXPECT_EQ(ReasonOf(blobs_.Upload("a", chunk).status()), "INVALID_CHUNK");
  EXPECT_EQ(blobs_.Size(state_.Write("outside", "bytes")), 0);
}

TEST_F(StoreTest, SweepingFreesRoomButKeepsWhatHasAName) {
  Name("model", "named");
  Must(Send("0123456789", 0, "0123456789"));
  EXPECT_EQ(ReasonOf(Send("too long now", 0, "t").status()), "STORAGE_FULL");
  const auto now = std::chrono::system_clock::now();
  ASSERT_TRUE(blobs_.Sweep(now - std::chrono::hours(1)).ok());
  EXPECT_TRUE(blobs_.Read("a", Sha256("0123456789"), 100).ok());
  ASSERT_TRUE(blobs_.Sweep(now + std::chrono::hours(1)).ok());
  EXPECT_FALSE(blobs_.Read("a", Sha256("0123456789"), 100).ok());
  EXPECT_EQ(Must(blobs_.Read("a", Sha256("named"), 100)), "named");
  EXPECT_TRUE(Send("too long now", 0, "t").ok());
}

TEST_F(StoreTest, VersionsCountUpAndAreNeverReused) {
  const std::string name = "it's; DROP TABLE blobs";
  EXPECT_EQ(Name(name, "one").version(), 1);
  EXPECT_EQ(Name(name, "one").version(), 1);
  EXPECT_EQ(Name(name, "two").version(), 2);
  v1::DeleteReferenceRequest remove;
  remove.set_name(name);
  remove.set_version(2);
  EXPECT_FALSE(references_.Delete("b", remove).ok());
  Must(references_.Delete("a", remove));
  v1::GetReferenceRequest get;
  get.set_name(name);
  EXPECT_EQ(Must(references_.Get("a", get)).sha256(), Sha256("one"));
  EXPECT_EQ(Name(name, "new").version(), 3);

  v1::ListReferencesRequest list;
  list.set_page_size(1);
  list.set_page_token(Must(references_.List("a", list)).next_page_token());
  const v1::ListReferencesResponse last = Must(references_.List("a", list));
  EXPECT_EQ(last.references().at(0).version(), 3);
  EXPECT_EQ(last.next_page_token(), "");
}

TEST_F(StoreTest, AFileFromANewerReleaseIsLeftAlone) {
  ASSERT_TRUE(database_->Execute("PRAGMA user_version = 1000").ok());
  EXPECT_EQ(ReasonOf(Database::Open(state_.path() / "db").status()), "STORE_TOO_NEW");
}

TEST_F(StoreTest, ResettingRevokesTheOldToken) {
  Must(Tokens::Load(*database_, state_.path(), false));
  std::string header = "Bearer " + test::Contents(state_.path() / "admin.token");
  header.pop_back();
  EXPECT_TRUE(
      Must(Tokens::Load(*database_, state_.path(), false)).Authorize(header, Role::kAdmin).ok());
  EXPECT_FALSE(
      Must(Tokens::Load(*database_, state_.path(), true)).Authorize(header, Role::kUser).ok());
}

}  // namespace
}  // namespace lyceum::server
