include(${CMAKE_CURRENT_LIST_DIR}/game.cmake)

# A repository of the files as they are now, committed or not.
file(COPY ${SOURCE}/CMakeLists.txt ${SOURCE}/cmake ${SOURCE}/include ${SOURCE}/src DESTINATION ${scratch}/crushform)
set(git git -C crushform -c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false)
run(${git} init --quiet --initial-branch main)
run(${git} add --all)
run(${git} commit --quiet --no-verify --message Crushform)

dent_a_car(fetched -DCRUSHFORM_URL=file://${scratch}/crushform -DCRUSHFORM_COMMIT=main -DCRUSHFORM_BATCH=LARGE
    -DCRUSHFORM_FETCH=NEVER)
file(REMOVE_RECURSE ${scratch})
