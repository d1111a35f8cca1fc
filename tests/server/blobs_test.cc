#include "lyceum/v1/learning.pb.h"
#include "server/store/artifacts.h"
#include "server/store/references.h"
#include "services/runtime/artifact.h"
#include "services/runtime/sha256.h"
#include "tests/server/stores.h"

namespace lyceum::server {
namespace {

class BlobsTest : public OnEachStore {
 protected:
  BlobsTest() : OnEachStore(20) {}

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

  absl::StatusOr<std::string> Read(const std::string& whole, const std::string& owner = "a") {
    return Blobs::Read(*database_, owner, Sha256(whole), 100);
  }

  v1::Reference Name(const std::string& name, const std::string& whole) {
    Must(Send(whole, 0, whole));
    v1::CreateReferenceRequest request;
    request.set_name(name);
    request.set_sha256(Sha256(whole));
    return Must(database_->WriteAndGet(
        [&](Transaction& transaction) { return CreateReference(transaction, "a", request); }));
  }

  void Sweep(int hours_from_now) {
    Write([&](Transaction& transaction) {
      return Blobs::Sweep(transaction,
                          std::chrono::system_clock::now() + std::chrono::hours(hours_from_now));
    });
  }
};

TEST_P(BlobsTest, AnUploadResumesIgnoresRepeatedChunksAndMustMatchItsHash) {
  const std::string whole(
      "abc\0\xFF"
      "f",
      6);
  EXPECT_EQ(Must(Send(whole, 0, "abc")).received(), 3);
  EXPECT_EQ(Must(Send(whole, 0, "abc")).received(), 3);
  EXPECT_EQ(Must(Send(whole, 5, "f")).received(), 3);
  EXPECT_FALSE(Read(whole).ok());
  EXPECT_TRUE(Must(Send(whole, 3, whole.substr(3))).complete());
  EXPECT_EQ(Must(Blobs::Read(*database_, "a", Sha256(whole), 3, 2)), whole.substr(2, 3));
  EXPECT_TRUE(Must(Send("", 0, "")).complete());

  EXPECT_EQ(ReasonOf(Send("abc", 0, "abd").status()), "HASH_MISMATCH");
  EXPECT_EQ(Must(Send("abc", 0, "")).received(), 0);
  EXPECT_EQ(StoredBytes("a"), 6);
}

TEST_P(BlobsTest, EqualContentsAreStoredOnceButKnowingAHashGivesNoAccess) {
  Must(Send("secret", 0, "secret"));
  EXPECT_EQ(ReasonOf(Read("secret", "b").status()), "BLOB_NOT_FOUND");
  EXPECT_FALSE(Must(Send("secret", 0, "sec", "b")).complete());
  EXPECT_TRUE(Must(Send("secret", 3, "ret", "b")).complete());
  EXPECT_EQ(Must(Read("secret", "b")), "secret");
  EXPECT_THAT((std::array{StoredBytes("a"), StoredBytes("b"), StoredBytes(kWholeStore)}),
              testing::Each(6));
}

TEST_P(BlobsTest, AReplysFileIsStoredForItsOwnerAlone) {
  v1::Artifact artifact = Must(MakeArtifact("model", "name"));
  Write(
      [&](Transaction& transaction) { return CommitArtifact(transaction, blobs_, "a", artifact); });
  EXPECT_EQ(artifact.stored().version(), 1);
  EXPECT_EQ(artifact.data(), "");

  v1::ClassifyRequest request;
  request.mutable_model()->mutable_stored()->set_name("name");
  EXPECT_EQ(ReasonOf(ResolveSources(*database_, "b", request)), "REFERENCE_NOT_FOUND");
  ASSERT_TRUE(ResolveSources(*database_, "a", request).ok());
  EXPECT_EQ(ReasonOf(ResolveSources(*database_, "b", request)), "BLOB_NOT_FOUND");
  ASSERT_TRUE(FillInSources(*database_, "a", request).ok());
  EXPECT_EQ(request.model().data(), "model");
}

TEST_P(BlobsTest, SweepingFreesRoomButKeepsWhatHasAName) {
  Name("model", "named");
  Must(Send("0123456789", 0, "0123456789"));
  Must(Send("half", 0, "ha"));
  EXPECT_EQ(ReasonOf(Send("too long now", 0, "t").status()), "STORAGE_FULL");
  Sweep(-1);
  EXPECT_TRUE(Read("0123456789").ok());
  Sweep(1);
  EXPECT_FALSE(Read("0123456789").ok());
  EXPECT_EQ(Must(Read("named")), "named");
  EXPECT_THAT((std::array{StoredBytes("a"), StoredBytes(kWholeStore)}), testing::Each(5));
  EXPECT_TRUE(Send("too long now", 0, "t").ok());
}

TEST_P(BlobsTest, VersionsCountUpAndAreNeverReused) {
  const std::string name = "it's; DROP TABLE blobs";
  EXPECT_EQ(Name(name, "one").version(), 1);
  EXPECT_EQ(Name(name, "one").version(), 1);
  EXPECT_EQ(Name(name, "two").version(), 2);
  v1::DeleteReferenceRequest remove;
  remove.set_name(name);
  remove.set_version(2);
  for (const std::string owner : {"b", "a"}) {
    const auto deleted = database_->WriteAndGet(
        [&](Transaction& transaction) { return DeleteReference(transaction, owner, remove); });
    EXPECT_EQ(deleted.ok(), owner == "a");
  }
  EXPECT_EQ(Must(FindReference(*database_, "a", name, 0)).sha256(), Sha256("one"));
  EXPECT_EQ(Name(name, "new").version(), 3);

  v1::ListReferencesRequest list;
  list.set_page_size(1);
  list.set_page_token(Must(ListReferences(*database_, "a", list)).next_page_token());
  const v1::ListReferencesResponse last = Must(ListReferences(*database_, "a", list));
  EXPECT_EQ(last.references().at(0).version(), 3);
  EXPECT_EQ(last.next_page_token(), "");
}

LYCEUM_ON_EACH_STORE(BlobsTest);

}  // namespace
}  // namespace lyceum::server
